import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY, HOUR, SUI } from '../../primitives.ts';
import { addressOf, anAction, anActivity, TEST_START } from '../../testing.ts';
import { ARGUMENT_RULES } from './argument-rules.ts';
import { FOOTPRINT_RULES } from './footprint-rules.ts';
import { applyRules } from './rule.ts';

const USDC = `${addressOf('circle')}::usdc::USDC`;
const SWAP = { ...anAction('swap'), coin: USDC, intoCoin: SUI };
const STRANGER = addressOf('stranger');
const FRAMEWORK = SUI.split('::')[0];
const CALL = `${SWAP.target}::pool::swap`;
const NOW = TEST_START + 100 * DAY;

/** A swap of `spent` USDC for `received` SUI, whose one call has `number` as its first argument. */
function swap({
  spent = 2000n,
  received = 1_000_000n,
  number = 7n,
  group = {},
  inputs = {},
  ...footprint
} = {}) {
  return anActivity(SWAP, spent, {
    received: [{ coin: SUI, amount: received }],
    inputs: {
      packages: [SWAP.target],
      ownedObjects: [],
      groups: [{ call: 0, fingerprint: 'usual', numbers: { 0: [number].flat() }, ...group }],
      ...inputs,
    },
    ...footprint,
  });
}

const timeOf = (round: number): number => TEST_START + round * 7 * DAY;

function codes(owners, activity, more = {}) {
  const precedents = owners.map((each, round) => ({ ...each, at: timeOf(round) }));
  const facts = { now: NOW, activity, precedents, ...more };
  return applyRules([...FOOTPRINT_RULES, ...ARGUMENT_RULES], facts)
    .map(({ verdict, code }) => `${verdict} ${code}`)
    .join(', ');
}

const thrice = (make) => [0, 1, 2].map(make);
const usual = thrice(() => swap());
const fee = (amount, coin = USDC) => ({ paid: [{ to: STRANGER, coin, amount }] });

describe('a swap that is not as the owner makes it', () => {
  const other = addressOf('other');
  it.each([
    ['', {}],
    ['deny paid-elsewhere', fee(1n)],
    ['deny object-leaves', { objectsOut: [{ type: 'Nft', to: 'wrapped' }] }],
    ['deny grants-authority, ask unfamiliar-call', { calls: [CALL, `${FRAMEWORK}::allowance::new`] }],
    ['ask unfamiliar-call', { calls: [CALL, `${other}::pool::swap`] }],
    ['ask unfamiliar-object', { sharedObjects: [other] }],
    ['', { sharedObjects: [other], inputs: { varyingObjects: [other] } }],
    ['ask unfamiliar-object', { inputs: { ownedObjects: [other] } }],
    ['ask unfamiliar-address', { namedAddresses: [STRANGER] }],
    ['ask unfamiliar-version', { inputs: { packages: [other] } }],
    ['ask unusual-argument', { group: { fingerprint: 'other' } }],
    ['ask unusual-argument', { group: { times: 2 } }],
    ['ask unusual-argument', { number: 8n }],
    ['ask unknown-arguments', { inputs: { groups: null } }],
    ['', { received: 666_000n }],
    ['ask poor-rate', { received: 590_000n }],
  ])('%#: gives "%s"', (expected, change) => {
    expect(codes(usual, swap(change))).toBe(expected);
  });

  it('may call a version that the owner used for another action', () => {
    expect(codes(usual, swap({ inputs: { packages: [other] } }), { ownersPackages: [other] })).toBe('');
  });

  it('spends no other coin', () => {
    const activity = swap();
    activity.footprint.spent.push({ coin: `${other}::a::A`, amount: 1n });
    expect(codes(usual, activity)).toBe('deny other-coin-spent');
  });
});

it.each(['address_alias::add', 'address_alias::enable', 'allowance::new'])(
  'denies %s even where the owner always calls it',
  (name) => {
    const activity = swap({ calls: [CALL, `${FRAMEWORK}::${name}`] });
    expect(codes([activity], activity)).toBe('deny grants-authority');
  },
);

it('asks before an object is given away, as the owner always does', () => {
  const activity = swap({ objectsOut: [{ type: 'Nft', to: STRANGER }] });
  expect(codes([activity], activity)).toBe('ask sends-object');
});

it('holds a staking pool to its rate', () => {
  const stake = (received) => ({ ...swap({ received }), action: { ...SWAP, category: 'stake' } });
  expect([950n, 850n].map((received) => codes([stake(1000n)], stake(received)))).toEqual([
    '',
    'ask poor-rate',
  ]);
});

describe('a fee', () => {
  const payment = (paid) => {
    const activity = anActivity(anAction('transfer'));
    activity.footprint.paid.push(...(paid?.paid ?? []));
    return activity;
  };

  it('is part of the action where the owner pays it', () => {
    expect(
      codes(
        thrice(() => payment(fee(5n))),
        payment(fee(5n)),
      ),
    ).toBe('');
    expect(
      codes(
        thrice(() => payment(fee(5n))),
        payment(fee(6n)),
      ),
    ).toBe('deny second-recipient');
  });

  it('is not widened by one outlier', () => {
    const owners = [swap(fee(5n)), swap(fee(900n)), swap(fee(5n))];
    expect([5n, 900n, 901n].map((amount) => codes(owners, swap(fee(amount))))).toEqual([
      '',
      'ask unusual-fee',
      'deny paid-elsewhere',
    ]);
  });
});

describe('a call that the owner makes', () => {
  const also = (name) => swap({ calls: [CALL, `${SWAP.target}::${name}`] });

  it('must be there if the owner always makes it', () => {
    expect(
      codes(
        thrice(() => also('router::check_coin_threshold')),
        swap(),
      ),
    ).toBe('ask missing-call');
    expect(codes([also('router::check_coin_threshold'), swap()], swap())).toBe('');
  });

  it.each(['utils::transfer_or_destroy_coin', 'utils::send_coin'])(
    'may be left out if it only delivers coins: %s',
    (name) => {
      expect(
        codes(
          thrice(() => also(name)),
          swap(),
        ),
      ).toBe('');
    },
  );
});

describe('memories without arguments', () => {
  const { inputs, ...footprint } = swap().footprint;
  const stored = { ...swap(), footprint };

  it('allow nothing by themselves, and widen nothing', () => {
    expect(codes([stored], swap())).toBe('ask unknown-arguments');
    expect(codes([stored, swap()], swap())).toBe('');
    expect(codes([stored, swap()], swap({ number: 8n }))).toBe('ask unusual-argument');
  });
});

describe('a number', () => {
  it('that is a minimum keeps its ratio to the output, at any price', () => {
    const prices = fc.array(fc.bigInt(800_000n, 1_300_000n), { minLength: 1, maxLength: 10 });
    fc.assert(
      fc.property(
        prices,
        fc.bigInt(800_000n, 1_300_000n),
        fc.bigInt(60n, 99n),
        fc.bigInt(0n, 97n),
        (outputs, received, percent, lower) => {
          const owners = outputs.map((output) =>
            swap({ received: output, number: (output * percent) / 100n }),
          );
          const number = (received * percent) / 100n;
          expect(codes(owners, swap({ received, number }))).toBe('');
          expect(codes(owners, swap({ received, number: (number * lower) / 100n }))).toBe('ask low-minimum');
        },
      ),
    );
  });

  it('that is a minimum is not lowered by the one time that the owner set none', () => {
    const owners = [990_000n, 0n, 990_000n].map((number) => swap({ number }));
    expect(codes(owners, swap({ number: 0n }))).toBe('ask low-minimum');
  });

  it('that the table knows for a minimum may be raised, and not lowered, however loose it is', () => {
    const minimum = (number) => swap({ number, group: { minimum: 0 } });
    const owners = thrice(() => minimum(200_000n));
    expect([990_000n, 100_000n].map((number) => codes(owners, minimum(number)))).toEqual([
      '',
      'ask low-minimum',
    ]);
  });

  it('that followed the amount still does', () => {
    const owners = [1000n, 2000n, 3000n].map((spent) =>
      swap({ spent, received: spent * 500n, number: spent / 10n }),
    );
    const larger = { spent: 4000n, received: 2_000_000n };
    expect([400n, 200n].map((number) => codes(owners, swap({ ...larger, number })))).toEqual([
      '',
      'ask unusual-argument',
    ]);
  });

  it('that was constant does not grow with the amount', () => {
    const owners = thrice(() => swap({ number: 500n }));
    expect(codes(owners, swap({ spent: 2200n, number: 550n }))).toBe('ask unusual-argument');
  });

  it.each([1, 1000])('that followed the clock still does, in units of %d ms', (unitMs) => {
    const until = (time) => swap({ number: BigInt(time / unitMs) });
    const owners = thrice((round) => until(timeOf(round) + HOUR));
    const deadlines = [NOW + HOUR, NOW + 30 * DAY, timeOf(1) + HOUR];
    expect(deadlines.map((time) => codes(owners, until(time)))).toEqual([
      '',
      'ask unusual-argument',
      'ask unusual-argument',
    ]);
  });

  it('that varied stays in its range, at both ends of a group', () => {
    const owners = [10n, 30n, 20n].map((number) => swap({ number }));
    const verdicts = [10n, 30n, 9n, 31n, [10n, 31n]].map((number) => codes(owners, swap({ number })) === '');
    expect(verdicts).toEqual([true, true, false, false, false]);
  });
});
