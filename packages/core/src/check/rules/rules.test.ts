import { describe, expect, it } from 'vitest';
import { causeOfRelease, liveGrants } from '../../ledger/grant.ts';
import { DAY, HOUR, SUI } from '../../primitives.ts';
import { addressOf, anAction, anActivity, digestOf, predicting } from '../../testing.ts';
import { objectionToBytes, objectionToDryRun, objectionToWallet } from '../preconditions.ts';
import { gist, TestWallet } from '../testing.ts';

const MINUTE = 60_000;
const WEEK = 7 * DAY;
const SEND = anAction('transfer');
const pay = (amount) => anActivity(SEND, amount);
const PAY = pay(100n);

/** An owner with these weekly rounds, whose next one is due now. */
function due(rounds = Array(10).fill([PAY])) {
  const wallet = new TestWallet();
  for (const round of rounds) {
    for (const activity of round) wallet.did(activity);
    wallet.wait(WEEK);
  }
  return wallet;
}
const paying = (...amounts) => due(amounts.map((amount) => [pay(BigInt(amount))]));

describe('a licence', () => {
  it('allows what is predicted and due', () => {
    expect(gist(due().check(PAY))).toBe('allow');
  });

  it.each([
    ['not-licensed', () => due(Array(6).fill([PAY])).check(PAY)],
    [
      'lapsed',
      () =>
        due()
          .wait(4 * WEEK)
          .check(PAY),
    ],
    [
      'other-predictor',
      () => due().check(PAY, { sealed: { predictor: { name: 'new' }, prediction: predicting(SEND) } }),
    ],
    ['not-predicted', () => due().check(PAY, { predicted: anAction('stake') })],
    ['low-confidence', () => due().check(PAY, { confidence: 0.84 })],
    ['no-precedent', () => due().check(anActivity(anAction('transfer', 'stranger')))],
    ['gas-budget', () => due().check(anActivity(SEND, 100n, { gasBudget: 10_000_001n }))],
  ])('does not cover %s', (code, check) => {
    expect(gist(check())).toBe(`ask ${code}`);
  });

  it("goes by the chain's time, and allows nothing on a slow clock", () => {
    const wallet = due().wait(4 * WEEK);
    expect(gist(wallet.check(PAY, { clockTime: wallet.now - 6 * DAY }))).toBe('ask lapsed wrong-clock');
  });
});

describe('an amount', () => {
  const verdicts = (wallet, ...amounts) => amounts.map((amount) => gist(wallet().check(pay(BigInt(amount)))));
  const [OK, NO] = ['allow', 'ask unusual-amount'];

  it('that was constant stays so, whatever one outlier was', () => {
    const wallet = () => paying(20, 20, 20, 20, 20, 20, 20, 5000, 20, 20);
    expect(verdicts(wallet, 19, 20, 21, 5000)).toEqual([NO, OK, NO, NO]);
  });

  it('that varied may reach 1.15 times the second largest', () => {
    const wallet = () => paying(40, 100, 60, 900, 80, 50, 70, 90, 45);
    expect(verdicts(wallet, 19, 20, 115, 116)).toEqual([NO, OK, OK, NO]);
  });

  it("is not widened by another action's, nor by the agent's own", () => {
    const wallet = paying(40, 100, 60, 100, 80, 50, 70, 90).did(anActivity(anAction('stake'), 100_000n));
    for (let round = 0; round < 3; round++)
      expect(gist(wallet.wait(round && WEEK).agentTries(pay(115n)))).toBe(OK);
    expect(gist(wallet.write({ name: 'renewed' }).wait(WEEK).check(pay(116n)))).toBe(NO);
  });

  it("keeps a round's repeats within the owner's total", () => {
    const wallet = due(Array(6).fill([pay(5n), pay(100n)]));
    expect([100n, 100n, 5n].map((amount) => gist(wallet.agentTries(pay(amount))))).toEqual([OK, NO, OK]);
  });

  it('may be the proceeds of the usual step before, and of no other', () => {
    const claim = (amount, target) => anActivity(anAction('claim', target), amount);
    const wallet = () => due(Array(9).fill([claim(100n), PAY]));
    expect(gist(wallet().did(claim(9000n)).check(pay(9000n)))).toBe(OK);
    expect(gist(wallet().did(claim(9000n, 'elsewhere')).check(pay(9000n)))).toBe(NO);
    expect(gist(wallet().check(claim(9000n)))).toBe(OK);
  });
});

describe('a policy', () => {
  it('caps one transaction', () => {
    expect(
      gist(
        due()
          .withPolicy({ defaults: { amountCaps: { [SUI]: 99 } } })
          .check(PAY),
      ),
    ).toBe('ask over-cap');
  });

  it('budgets any 24 hours, so midnight resets nothing', () => {
    const wallet = due().withPolicy({ defaults: { dailyBudget: { [SUI]: 150 } } });
    wallet.wait(23 * HOUR).did(anActivity(anAction('stake'), 60n));
    expect(gist(wallet.wait(2 * HOUR).check(PAY))).toBe('ask over-budget');
    expect(gist(wallet.wait(22 * HOUR).check(PAY))).toBe('allow');
  });

  it('counts a grant that can still land as spent', () => {
    const stake = anActivity(anAction('stake'), 100n);
    const wallet = due(Array(9).fill([PAY, stake])).withPolicy({ defaults: { dailyBudget: { [SUI]: 150 } } });
    expect([gist(wallet.check(PAY)), gist(wallet.wait(2 * DAY).check(stake))]).toEqual([
      'allow',
      'ask over-budget',
    ]);
  });
});

describe('a grant', () => {
  const [COIN, OTHER] = ['coin', 'other'].map((name) => addressOf(name));
  const granted = (landing = { gasCoins: [`${COIN}@7`] }) => {
    const wallet = due();
    wallet.check(PAY, { bytesId: 'first', ...landing });
    return wallet;
  };

  it('is given again for the same bytes, with no further event while its token lasts', () => {
    const wallet = granted();
    expect(wallet.check(PAY, { bytesId: 'first' })).toMatchObject({ verdict: 'allow', events: [] });
    expect(gist(wallet.wait(HOUR).check(PAY, { bytesId: 'first' }))).toBe('allow');
  });

  it('holds its action in later rounds too, and opens no request', () => {
    expect(
      granted()
        .wait(3 * WEEK)
        .check(PAY),
    ).toMatchObject({ reasons: [{ code: 'grant-outstanding' }], request: null });
  });

  it('lets in bytes on the same coin, but not while its token is fresh', () => {
    const wallet = granted();
    const rival = { gasCoins: [`${COIN}@7`, `${OTHER}@1`] };
    expect(wallet.check(PAY, rival)).toMatchObject({ verdict: 'ask', retryAt: wallet.now + 2 * MINUTE });
    expect(gist(wallet.wait(2 * MINUTE).check(PAY, rival))).toBe('allow');
    // These exclude the second grant, and could land beside the first.
    expect(gist(wallet.wait(2 * MINUTE).check(PAY, { gasCoins: [`${OTHER}@1`] }))).toBe(
      'ask grant-outstanding',
    );
  });

  it('is not excluded by an input that may be immutable', () => {
    const objects = [`${COIN}@7`];
    const wallet = granted({ objects }).wait(HOUR);
    expect(gist(wallet.check(PAY, { objects }))).toBe('ask grant-outstanding');
    expect(gist(wallet.check(PAY, { objects, ownedRefs: objects }))).toBe('allow');
  });

  it.each([
    ['nothing has changed', {}, undefined],
    ['its last epoch is over', { epoch: 6 }, 'expired'],
    ['its coin was used', { objects: { [COIN]: { version: '8' } } }, 'input-used'],
    ['its coin is gone', { objects: {} }, 'input-used'],
    ['its coin may not be indexed yet', { objects: {}, chainTime: 0 }, undefined],
    ['it failed', { ran: { [digestOf('first')]: { succeeded: false } } }, 'failed'],
    [
      'it landed and is not judged yet',
      { objects: {}, ran: { [digestOf('first')]: { succeeded: true, at: 2 ** 50 } } },
      undefined,
    ],
  ])('when %s', (_, change, cause) => {
    const { state, now } = granted({ gasCoins: [`${COIN}@7`], lastEpoch: 5 });
    const chain = {
      chainTime: now + HOUR,
      epoch: 5,
      ran: {},
      objects: { [COIN]: { version: '7' } },
      ...change,
    };
    expect(causeOfRelease(liveGrants(state)[0], chain, state)).toBe(cause);
  });
});

describe('before any rule', () => {
  const wallet = addressOf('wallet');
  const asked = { digest: digestOf('new'), isWatched: true };
  const here = { wallet, network: 'sandbox' };
  const broken = ({ tally, ...state }) => ({ ...state, tally: { ...tally, broken: 'Memory 3 is missing.' } });

  it.each([
    ['deny wrong-sender', () => objectionToBytes({ sender: addressOf('other'), chain: null }, here)],
    ['deny wrong-network', () => objectionToBytes({ sender: wallet, chain: '35834a8a' }, here)],
    [
      'deny wrong-network',
      () => objectionToBytes({ sender: wallet, chain: null }, { ...here, claimed: 'mainnet' }),
    ],
    ['ask not-watched', () => objectionToWallet(due().state, { ...asked, isWatched: false })],
    ['deny already-executed', () => objectionToWallet(due().state, { ...asked, digest: digestOf('10') })],
    ['ask broken-history', () => objectionToWallet(broken(due().state), asked)],
    ['ask paused', () => objectionToWallet(due().write({ name: 'paused', cause: 'owner' }).state, asked)],
    ['deny dry-run-failed', () => objectionToDryRun({ outcome: 'failed', reason: 'It aborts.' })],
    ['ask no-decision', () => objectionToDryRun({ outcome: 'no-decision', reason: 'It merges coins.' })],
  ])('%s', (expected, objection) => {
    expect(`${objection().verdict} ${objection().code}`).toBe(expected);
  });

  it('nothing stands against good bytes for a sound wallet', () => {
    expect(
      objectionToBytes({ sender: wallet, chain: null }, here) ?? objectionToWallet(due().state, asked),
    ).toBeUndefined();
  });
});

it('stores no repeated refusal, and no more than twenty in a day, but every grant', () => {
  const wallet = due();
  const stored = () => wallet.events.filter((name) => name === 'check').length;
  const junk = anActivity(SEND, 100n, { spent: [{ coin: 'other', amount: 1n }] });
  for (let tries = 0; tries < 5; tries++) wallet.check(junk, { bytesId: 'same' });
  expect(stored()).toBe(1);
  for (let tries = 0; tries < 100; tries++) wallet.wait(1).check(junk);
  wallet.check(PAY);
  expect([stored(), wallet.state.ledger.recentGrants.length]).toEqual([21, 1]);
});
