import { describe, expect, it } from 'vitest';
import { gist, TestWallet } from '../check/testing.ts';
import { DAY, HOUR, SUI } from '../primitives.ts';
import { addressOf, anAction, anActivity } from '../testing.ts';
import { decideAnswer } from './answering.ts';
import { stateOfRequest } from './request.ts';

const WEEK = 7 * DAY;
const SEND = anAction('transfer');
const PAY = anActivity(SEND, 100n);
const MORE = anActivity(SEND, 500n);

function due() {
  const wallet = new TestWallet();
  for (let round = 0; round < 10; round++) wallet.did(PAY).wait(WEEK);
  const request = () => wallet.state.ledger.requests.at(-1);
  return Object.assign(wallet, {
    answer: (answer) => wallet.write(...decideAnswer(wallet.state, request(), answer, wallet.now)),
    standing: () => `${request().kind} ${stateOfRequest(request(), wallet.state, wallet.now)}`,
  });
}

describe('a request', () => {
  it('is opened once, however often and with whatever bytes the agent asks', () => {
    const wallet = due();
    const { request } = wallet.check(MORE);
    const before = wallet.events.length;
    expect(wallet.wait(HOUR).check(MORE).request).toBe(request);
    expect([wallet.events.length, wallet.standing()]).toEqual([before, 'approval pending']);
  });

  it('is not opened for what is denied', () => {
    const paid = [...PAY.footprint.paid, { to: addressOf('stranger'), coin: SUI, amount: 1n }];
    expect(due().check(anActivity(SEND, 100n, { paid }))).toMatchObject({ verdict: 'deny', request: null });
  });

  it("that is approved allows that much once, as the owner's decision", () => {
    const wallet = due();
    wallet.check(MORE);
    wallet.answer('approved').wait(HOUR);
    expect(wallet.check(anActivity(SEND, 501n)).verdict).toBe('ask');
    expect(wallet.check(anActivity(SEND, 500n, { gasBudget: 10n ** 9n })).verdict).toBe('ask');
    expect([gist(wallet.agentTries(MORE)), wallet.agentTries(MORE).verdict]).toEqual(['allow', 'ask']);
    expect(wallet.state.tally).toMatchObject({ memories: 11, agentActs: 0 });
  });

  it('that is approved still lets only one transaction land', () => {
    const wallet = due();
    wallet.check(MORE);
    wallet.answer('approved').check(MORE);
    expect(gist(wallet.wait(HOUR).check(MORE))).toBe('ask grant-outstanding');
  });

  it('needs approving again after the owner has said never', () => {
    const wallet = due();
    wallet.check(MORE);
    wallet.answer('approved').withPolicy({ categories: { transfer: { never: true } } });
    expect([wallet.check(MORE).verdict, wallet.standing()]).toEqual(['ask', 'approval pending']);
  });

  it('is void once the owner has done the action by hand', () => {
    const wallet = due();
    wallet.check(MORE);
    wallet.answer('approved').did(MORE);
    expect([wallet.standing(), wallet.check(MORE).verdict]).toEqual(['approval done', 'ask']);
  });

  it('lifts no cap that was set after the owner saw it', () => {
    const wallet = due();
    wallet.check(MORE);
    wallet.answer('approved').withPolicy({ defaults: { amountCaps: { [SUI]: 200 } } });
    expect(gist(wallet.check(MORE))).toBe('ask over-cap');
  });

  it('that is declined stays so, even where a licence would now allow it', () => {
    const wallet = due();
    const { request } = wallet.check(PAY, { confidence: 0.5 });
    expect(wallet.answer('declined').check(PAY)).toMatchObject({ reasons: [{ code: 'declined' }], request });
  });

  it('expires with its round, approved or not', () => {
    const wallet = due();
    wallet.check(MORE);
    wallet.answer('approved').wait(6 * DAY);
    expect([wallet.standing(), wallet.check(MORE).verdict]).toEqual(['approval expired', 'ask']);
  });

  it('is one of at most twenty', () => {
    const wallet = due();
    const ids = Array.from(
      { length: 30 },
      (_, extra) => wallet.check(anActivity(SEND, 200n + BigInt(extra))).request,
    );
    expect(ids.filter(Boolean)).toHaveLength(20);
  });
});

describe('refused bytes that land', () => {
  const STRANGER = anActivity(anAction('transfer', 'stranger'));
  const ignoring = (refused) => {
    const wallet = due();
    const { digest, request } = wallet.check(STRANGER, { predicted: SEND });
    return { wallet: wallet.did(STRANGER, { digest, refused, byAgent: true, predicted: SEND }), request };
  };

  it('pause the wallet after deny, once', () => {
    const { wallet } = ignoring('deny');
    expect(wallet.state.ledger.paused).toBe(true);
    expect(wallet.write({ name: 'resumed' }).withPolicy({}).state.ledger.paused).toBe(false);
  });

  it('turn the request into a question after ask, and are no precedent meanwhile', () => {
    const { wallet, request } = ignoring('ask');
    expect([wallet.standing(), wallet.state.ledger.requests.map(({ id }) => id)]).toEqual([
      'was-this-you pending',
      [request],
    ]);
    expect(gist(wallet.check(STRANGER))).toBe('ask no-precedent');
  });

  it('count, misses too, once the owner says that they were theirs', () => {
    const { wallet } = ignoring('ask');
    wallet.answer('approved');
    expect([wallet.standing(), wallet.state.tally.agentActs, wallet.events.at(-1)]).toEqual([
      'was-this-you done',
      0,
      'revoked',
    ]);
  });

  it('pause the wallet if the owner says that they were not', () => {
    expect(ignoring('ask').wallet.answer('declined').state.ledger.paused).toBe(true);
  });
});
