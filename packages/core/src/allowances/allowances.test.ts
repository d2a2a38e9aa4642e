import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyRules } from '../check/rules/rule.ts';
import { timesOf } from '../chores/calendar/schedule.ts';
import { resumed } from '../chores/hand-over/hand-over.ts';
import { roundAfterLast } from '../chores/hand-over/terms.ts';
import { EMPTY_LEDGER } from '../ledger/ledger.ts';
import { UNPROVEN } from '../licence.ts';
import { DAY, HOUR, SUI } from '../primitives.ts';
import { addressOf } from '../testing.ts';
import { afterSpend, spendableFrom } from './allowance.ts';
import { limitsFor, whyNoAllowance } from './limits.ts';
import { SPENDER_RULES, whyNotSpendable } from './rules.ts';

const NOW = Date.UTC(2027, 0, 31, 9);
const [SPENDER, LANDLORD, ID] = ['spender', 'landlord', 'allowance'].map(addressOf);
const USDC = `${addressOf('usdc')}::usdc::USDC`;

const action = { category: 'transfer', verb: 'send', target: LANDLORD, coin: USDC, intoCoin: null };
const step = { action, turn: null, kind: 'fixed', limits: { least: 600n, most: 600n } };
const schedule = { every: 1, unit: 'month', dayOfMonth: 31, firstDueAt: NOW };
const TERMS = {
  steps: [step],
  schedule,
  timeZone: 'UTC',
  endsAt: NOW + 360 * DAY,
  hitsNeeded: null,
  spender: SPENDER,
};

const signed = (terms) => ({
  ...limitsFor(terms, 0),
  id: ID,
  chore: 'rent',
  spent: 0n,
  period: null,
  revoked: false,
});
const ledgerWith = (...allowances) => ({
  ...EMPTY_LEDGER,
  allowances,
  handOvers: { rent: resumed({ terms: TERMS, takenBackAt: null, standing: UNPROVEN, resume: { round: 0 } }) },
});
const activityOf = (footprint = {}, changes = {}) => ({
  action: { ...action, ...changes },
  footprint: {
    spent: [{ coin: USDC, amount: 600n }],
    received: [],
    paid: [],
    objectsOut: [],
    calls: [],
    namedAddresses: [],
    ...footprint,
  },
});

describe("an allowance's limits", () => {
  it("are one round's most for the shortest gap, and the rounds times that in all", () => {
    expect(limitsFor(TERMS, 0)).toEqual({
      spender: SPENDER,
      coin: USDC,
      perPeriod: 600n,
      periodMs: 12 * DAY,
      lifetimeCap: 12n * 600n,
      expiresAt: TERMS.endsAt,
    });
  });

  it('hold up no round, however late the one before was, and leave nothing over', () => {
    const schedules = fc.oneof(
      fc.record({
        unit: fc.constant('month'),
        every: fc.integer({ min: 1, max: 3 }),
        dayOfMonth: fc.constantFrom(1, 29, 31),
      }),
      fc.record({
        unit: fc.constant('week'),
        every: fc.integer({ min: 1, max: 4 }),
        dayOfMonth: fc.constant(null),
      }),
      fc.record({
        unit: fc.constant('day'),
        every: fc.constantFrom(0.9, 1, 4, 9.5),
        dayOfMonth: fc.constant(null),
      }),
      fc.constantFrom(
        { unit: 'week', every: 1, dayOfMonth: null, days: [1, 2, 5] },
        { unit: 'month', every: 1, dayOfMonth: null, days: [15, 31] },
      ),
    );
    const shares = fc.array(fc.constantFrom(0, 0.1, 0.5, 0.999), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(
        schedules,
        fc.constantFrom('UTC', 'Europe/Berlin'),
        shares,
        (rhythm, timeZone, lateness) => {
          const calendar = { schedule: { ...rhythm, firstDueAt: NOW + 50 * DAY }, timeZone };
          const terms = { ...TERMS, ...calendar, endsAt: timesOf(calendar, 11).closesAt };
          let allowance = signed(terms);
          for (let round = 0; round < roundAfterLast(terms); round += 1) {
            const { opensAt, closesAt } = timesOf(terms, round);
            // A change to summer time can bring two rounds an hour closer.
            const from = opensAt + (timeZone === 'UTC' ? 0 : HOUR);
            const at = Math.floor(from + (closesAt - from) * lateness[round % lateness.length]);
            expect(spendableFrom(allowance, 600n, at)).toBe(at);
            allowance = afterSpend(allowance, 600n, at);
          }
          expect(allowance.spent).toBe(allowance.lifetimeCap);
        },
      ),
      { numRuns: 40 },
    );
  });
});

it.each([
  [null, [step], activityOf()],
  [
    null,
    [step],
    activityOf(
      { spent: [{ coin: SUI, amount: 1n }], received: [{ coin: SUI, amount: 5n }] },
      { category: 'swap' },
    ),
  ],
  ["the wallet's own objects", [{ ...step, kind: 'none' }], activityOf()],
  ["the wallet's own objects", [step], activityOf({ inputs: { ownedObjects: [ID] } })],
  ['passes on', [step, { ...step, kind: 'proceeds' }], activityOf()],
  ['more than one coin', [step, { ...step, action: { ...action, coin: SUI } }], activityOf()],
  ['whoever sends the transaction', [step], activityOf({}, { category: 'defi' })],
  ['whoever sends the transaction', [step], activityOf({}, { category: 'nft' })],
])('why an allowance cannot carry a chore: %s', (words, steps, precedent) => {
  expect(whyNoAllowance({ steps }, [precedent])).toEqual(words && expect.stringContaining(words));
});

describe("a spender's transaction", () => {
  const live = ledgerWith(signed(TERMS));
  const spend = (footprint, id = ID) => ({ ...activityOf(footprint), allowance: { id, spender: SPENDER } });

  it.each([
    ['', {}],
    ['deny wrong-allowance', { chore: null }],
    ['deny wrong-allowance', { activity: spend({}, addressOf('another')) }],
    ['deny wrong-allowance', { ledger: ledgerWith({ ...signed(TERMS), perPeriod: 601n }) }],
    ['deny wrong-allowance', { ledger: ledgerWith({ ...signed(TERMS), lifetimeCap: 13n * 600n }) }],
    ['deny wrong-allowance', { now: TERMS.endsAt }],
    ['deny stays-with-spender', { activity: spend({ paid: [{ to: SPENDER, coin: SUI, amount: 1n }] }) }],
    ['deny stays-with-spender', { activity: spend({ objectsOut: [{ to: SPENDER, type: 'stake' }] }) }],
    ['deny stays-with-spender', { activity: spend({ namedAddresses: [SPENDER] }) }],
    ['ask spender-only', { activity: activityOf() }],
    ['ask spender-only', { activity: activityOf(), ledger: ledgerWith() }],
  ])('gets "%s" (%#)', (expected, changes) => {
    const objections = applyRules(SPENDER_RULES, {
      now: NOW,
      ledger: live,
      chore: 'rent',
      activity: spend(),
      ...changes,
    });
    expect(objections.map(({ verdict, code }) => `${verdict} ${code}`).join()).toBe(expected);
  });

  it('is not offered without an allowance, or without room in it', () => {
    const codeOf = (ledger, amount) => whyNotSpendable(ledger, 'rent', amount, NOW)?.code;
    expect(codeOf(live, 600n)).toBeUndefined();
    expect(codeOf(ledgerWith(), 600n)).toBe('allowance-unsigned');
    expect(codeOf(live, 601n)).toBe('allowance-limit');
    expect(codeOf(ledgerWith(afterSpend(signed(TERMS), 1n, NOW - DAY)), 600n)).toBe('allowance-limit');
  });
});
