import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { gist } from '../../check/testing.ts';
import { DAY, HOUR, SUI } from '../../primitives.ts';
import { roundOpensBeforeMs } from '../../sitting.ts';
import { addressOf, anAction, anActivity } from '../../testing.ts';
import { ChoreWallet } from '../testing.ts';
import { decideReject, decideSkip, decideTakeBack } from './commands.ts';
import { costFrom } from './terms.ts';

const WEEK = 7 * DAY;
const pay = (amount, to = 'landlord') => anActivity(anAction('transfer', to), BigInt(amount));
const claim = (amount) => anActivity(anAction('claim'), BigInt(amount));
const USDC = `${addressOf('usdc')}::usdc::USDC`;
const swap = (got) =>
  anActivity({ ...anAction('swap'), intoCoin: USDC }, 100n, {
    received: [{ coin: USDC, amount: BigInt(got) }],
  });
const RENT = pay(600);

const weekly = (steps = () => [RENT], rounds = 12) => ChoreWallet.after(rounds, 7, steps);
function handedOver(changes, steps, rounds) {
  const wallet = weekly(steps, rounds).handOver(changes).wait(0);
  wallet.news();
  return wallet;
}
const tries = (wallet, ...steps) => steps.map((step) => gist(wallet.agentTries(step))).join(', ');
function approves(wallet, step) {
  wallet.write({ name: 'request-approved', request: wallet.check(step).request });
  return tries(wallet, step);
}

describe('before a hand-over', () => {
  it('tells the owner when a category licence has let an agent do the round', () => {
    const wallet = weekly();
    expect(wallet.news()).toBe('found licensed');
    expect([tries(wallet, RENT), wallet.news()]).toEqual(['allow', 'done']);
  });

  it('revokes when a window closes empty, with no decision to bring it about', () => {
    expect(
      weekly()
        .wait(6 * DAY)
        .news(),
    ).toBe('found licensed revoked');
  });
});

describe('the proposed terms', () => {
  const amounts = (steps, rounds) =>
    weekly(steps, rounds)
      .proposed()
      .steps.map(({ kind, limits }) => [kind, limits?.most]);

  it('fix an amount that one outlier broke, and give a bill 1.15 times its second largest', () => {
    expect(amounts((n) => [pay(n === 11 ? 5000 : 600)])).toEqual([['fixed', 600n]]);
    expect(amounts((n) => [pay(n === 5 ? 5000 : 89 + n)])).toEqual([['range', 115n]]);
  });

  it('follow a rent that went up, and take no run of equal bills for one', () => {
    expect(amounts((n) => [pay(n < 10 ? 600 : 650)])).toEqual([['fixed', 650n]]);
    expect(amounts((n) => [pay(n < 9 && n % 2 ? 100 : 40)])).toEqual([['range', 115n]]);
  });

  it('pass on proceeds across an unrelated transaction, and keep each repeat its own amount', () => {
    const steps = (n) => [
      claim(100 + 50 * n),
      pay(1, `shop ${n}`),
      pay(100 + 50 * n),
      pay(5, 'ann'),
      pay(7, 'ann'),
    ];
    expect(amounts(steps)).toEqual([
      ['none', undefined],
      ['proceeds', undefined],
      ['fixed', 5n],
      ['fixed', 7n],
    ]);
  });

  it('end after 90 days or six rounds, and state the worst case', () => {
    expect(costFrom(weekly().proposed(), 0)).toMatchObject({
      rounds: 13,
      worstCase: [{ coin: SUI, amount: 7800n }],
    });
    expect(costFrom(ChoreWallet.after(5, 28, () => [RENT]).proposed(), 0).rounds).toBe(6);
  });

  it.each([
    [{ endsAt: 1_800_000_000 }, /endsAt: it is in the past/],
    [{ schedule: { every: 1.5 } }, /whole number of weeks/],
    [{ schedule: { unit: 'day', every: 0.5 } }, /under 20 hours/],
    [{ steps: [{}, {}] }, /only 1/],
    [{ steps: [{ omit: true }] }, /at least one/],
    [{ steps: [{ least: '700' }] }, /least: it is above/],
    [{ steps: [{ worstPrice: { pay: '1', get: '1' } }] }, /no swap/],
  ])('refuse %j', (changes, message) => {
    expect(() => weekly().handOver(changes)).toThrow(message);
  });
});

describe('a chore that is handed over', () => {
  it('is allowed once a round, whatever else the owner does, and never made up', () => {
    const wallet = handedOver().byHand(pay(3, 'friend'));
    expect(tries(wallet, pay(601), RENT, RENT)).toBe('ask outside-terms, allow, ask not-due');
    expect(tries(wallet.wait(WEEK - DAY), RENT)).toBe('ask not-due');
    expect(tries(wallet.wait(DAY + 2 * WEEK), RENT, RENT)).toBe('allow, ask not-due');
    expect(wallet.news()).toBe('done upcoming due missed upcoming due missed upcoming due done');
    expect(wallet.chore.standing.state).toBe('licensed');
  });

  it("passes on a step's proceeds whatever their size, and nothing else", () => {
    const wallet = handedOver({}, (n) => [claim(100 + n), pay(100 + n)]);
    expect(tries(wallet, pay(100), claim(9000), pay(9001), pay(9000))).toBe(
      'ask outside-terms, allow, ask outside-terms, allow',
    );
  });

  it('pays two recipients in turn, also across a renewal', () => {
    const wallet = handedOver({}, (n) => [claim(9), pay(50, n % 2 ? 'bob' : 'ann')], 16);
    expect(tries(wallet, claim(9), pay(50, 'bob'), pay(50, 'ann'))).toBe('allow, ask not-due, allow');
    expect(tries(wallet.handOver().wait(WEEK), claim(9), pay(50, 'ann'), pay(50, 'bob'))).toBe(
      'allow, ask not-due, allow',
    );
  });

  it('holds a swap to its worst price', () => {
    expect(
      tries(
        handedOver({}, () => [swap(200)]),
        swap(129),
        swap(133),
      ),
    ).toBe('ask worst-price, allow');
    const lenient = { steps: [{ worstPrice: { pay: '2', get: '1' } }] };
    expect(
      tries(
        handedOver(lenient, () => [swap(200)]),
        swap(49),
        swap(50),
      ),
    ).toBe('ask worst-price, allow');
  });

  it("goes by the owner's changes, and no longer allows what they replaced", () => {
    const wallet = handedOver({ steps: [{ recipient: addressOf('heir'), amount: '650' }] });
    expect(tries(wallet, RENT, pay(600, 'heir'), pay(650, 'heir'))).toBe(
      'ask not-due, ask outside-terms, allow',
    );
  });

  it('is not done twice through taking it back, renewing it or moving its day', () => {
    const wallet = handedOver();
    tries(wallet, RENT);
    expect(tries(wallet.owner(decideTakeBack).handOver(), RENT)).toBe('ask not-due');
    expect(tries(wallet.handOver(), RENT)).toBe('ask not-due');
    const dayOfMonth = new Date(wallet.now).getUTCDate();
    expect(tries(wallet.handOver({ schedule: { dayOfMonth } }), RENT)).toBe('ask not-due');
  });

  it('goes on with a round that is under way when it is renewed', () => {
    const wallet = handedOver({}, () => [pay(5), pay(5)]);
    expect(tries(wallet, pay(5))).toBe('allow');
    expect(tries(wallet.handOver(), pay(5), pay(5))).toBe('allow, ask not-due');
  });

  it('falls to no category licence once it has ended or been taken back', () => {
    expect(tries(handedOver().owner(decideTakeBack), RENT)).toBe('ask taken-back');
    const wallet = weekly();
    wallet
      .handOver({ endsAt: wallet.now + DAY })
      .byHand(RENT)
      .wait(WEEK);
    expect(wallet.news()).toMatch(/ending ended$/);
    expect(tries(wallet, RENT)).toBe('ask hand-over-ended');
    expect(tries(wallet.handOver(), RENT)).toBe('allow');
  });

  it.each([
    [{ never: true }, 'ask never supervised'],
    [{ amountCaps: { [SUI]: '599' } }, 'ask over-cap'],
    [{ dailyBudget: { [SUI]: '599' } }, 'ask over-budget'],
  ])('obeys the policy %j', (defaults, expected) => {
    expect(tries(handedOver().withPolicy({ defaults }), RENT)).toBe(expected);
  });
});

describe('the owner, after a hand-over', () => {
  it('can do a round by hand, days early, or skip it, and neither is a miss', () => {
    const wallet = handedOver().owner(decideSkip);
    expect(tries(wallet, RENT)).toBe('ask not-due');
    expect(
      tries(
        wallet
          .wait(4 * DAY)
          .byHand(RENT)
          .wait(3 * DAY),
        RENT,
      ),
    ).toBe('ask not-due');
    expect([wallet.news(), tries(wallet.wait(WEEK), RENT)]).toEqual(['skipped done', 'allow']);
  });

  it('keeps the agent out of a round that they have begun', () => {
    const wallet = handedOver({}, () => [pay(5), pay(7, 'ann')]).byHand(pay(5));
    expect(tries(wallet, pay(7, 'ann'))).toBe('ask not-due');
    expect(wallet.wait(4 * HOUR).news()).toBe('done revoked');
  });

  it('can pay the same recipient a small sum between rounds', () => {
    const wallet = handedOver();
    tries(wallet, RENT);
    wallet
      .wait(2 * DAY)
      .byHand(pay(20))
      .wait(3 * DAY)
      .byHand(pay(20));
    expect(tries(wallet.wait(2 * DAY), RENT)).toBe('allow');
  });

  it.each([
    ['rejects a round', (wallet) => tries(wallet, RENT) && wallet.owner(decideReject)],
    ['does one differently', (wallet) => wallet.byHand(pay(650))],
    ['does one that the agent had done', (wallet) => tries(wallet, RENT) && wallet.wait(HOUR).byHand(RENT)],
  ])('makes it supervised for three rounds if the owner %s', (_, act) => {
    const wallet = handedOver();
    act(wallet);
    expect(wallet.news()).toMatch(/revoked$/);
    for (let round = 0; round < 3; round++) {
      expect(tries(wallet.wait(WEEK), RENT)).toBe('ask supervised');
      expect(approves(wallet, RENT)).toBe('allow');
    }
    expect(tries(wallet.wait(WEEK), RENT)).toBe('allow');
  });

  it('approves a supervised round once, and chooses how many hits are enough', () => {
    const wallet = handedOver({ hitsNeeded: 4 }, () => [pay(5), pay(7, 'ann')], 5);
    expect([approves(wallet, pay(5)), tries(wallet, pay(8, 'ann'), pay(7, 'ann'))]).toEqual([
      'allow',
      'ask outside-terms, allow',
    ]);
    expect(wallet.news()).toBe('done licensed');
  });
});

it('never lets an agent outdo the terms, while the owner skips, renews and takes back', () => {
  const visit = fc.record({
    after: fc.constantFrom(0, 0, 0.05, 0.45, 0.5, 0.88, 1),
    size: fc.constantFrom(600, 600, 600, 601, 1200),
    hoards: fc.boolean(),
    owner: fc.constantFrom(null, null, null, 'skips', 'renews', 'takes back and hands over'),
  });
  const lives = fc.record({ days: fc.constantFrom(1, 4, 7, 28), repeats: fc.integer({ min: 1, max: 3 }) });
  fc.assert(
    fc.property(lives, fc.array(visit, { minLength: 40, maxLength: 40 }), ({ days, repeats }, visits) => {
      const wallet = ChoreWallet.after(12, days, () => Array(repeats).fill(RENT)).handOver();
      const [start, period] = [wallet.now, days * DAY];
      const signed = new Map();
      const actsByRound = new Map();
      for (const { after, size, hoards, owner } of visits) {
        const { grant } = wallet.check(pay(size));
        if (grant) signed.set(grant.digest, size);
        const sinceDue = (wallet.now - start + roundOpensBeforeMs(period)) % period;
        if (grant) expect([size, sinceDue < period / 2 + roundOpensBeforeMs(period)]).toEqual([600, true]);
        for (const [digest] of hoards ? [] : signed) {
          wallet.did(RENT, { digest, byAgent: true });
          signed.delete(digest);
          const round = Math.round((wallet.now - start) / period);
          actsByRound.set(round, (actsByRound.get(round) ?? 0) + 1);
        }
        if (owner === 'skips') wallet.owner(decideSkip);
        if (owner === 'takes back and hands over') wallet.owner(decideTakeBack);
        if (owner && owner !== 'skips') wallet.handOver();
        wallet.wait(Math.round(after * period) + 180_000);
      }
      expect(Math.max(0, ...actsByRound.values())).toBeLessThanOrEqual(repeats);
    }),
    { numRuns: 25 },
  );
});
