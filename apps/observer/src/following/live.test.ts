import { keyOf, setAside } from '@shadowright/bus';
import { DAY, HOUR, sha256 } from '@shadowright/core';
import { aDecision, addressOf, anAction, anActivity } from '@shadowright/core/testing';
import { COINS, ONE_SUI, type TransactionNode } from '@shadowright/sandbox';
import { catchUp, coins, decisions, progress } from '@shadowright/shared';
import { SimulatedClock } from '@shadowright/shared/testing';
import { describe, expect, it } from 'vitest';
import { Stage, type StageOptions } from '../testing.ts';

const pay = { do: 'send', to: addressOf('payee'), amount: ONE_SUI } as const;
const NO_POLLS = { POLL_IDLE_MS: '3600000', POLL_BURST_MS: '3600000' };

async function live(options: StageOptions = {}) {
  const stage = await Stage.open(options);
  const { chain } = stage.gateway;
  const { address: wallet } = chain.wallet('owner');
  const running = await stage.startObserver();
  await stage.watch(wallet);
  await stage.reaches(wallet, { phase: 'live' });
  return { stage, chain, wallet, running };
}

describe('live mode', () => {
  it('reads each transaction only once its prediction is sealed', async () => {
    const { stage, chain, wallet } = await live();
    await stage.watch(addressOf('idle'));
    stage.unsealed.add(wallet);
    const [first, second] = [chain.act(wallet, pay), chain.act(wallet, pay)];
    await expect.poll(() => stage.decisionsOf(wallet)).toHaveLength(1);
    await stage.polls(3);
    expect(
      stage.requests.filter(({ name }) => name === 'ByDigest').map(({ variables }) => variables.keys),
    ).toEqual([[first.digest]]);

    await stage.seal(wallet, 2);
    await stage.reaches(wallet, { decisions: 2 });
    expect((await stage.decisionsOf(wallet))[1]).toMatchObject({
      digest: second.digest,
      previousDigest: first.digest,
    });
  });

  it('polls 100 idle wallets in five requests a round, and writes nothing about them', async () => {
    const clock = new SimulatedClock();
    const stage = await Stage.open({ clock, env: NO_POLLS });
    const wallets = Array.from({ length: 100 }, (_, index) => addressOf(`idle ${index}`));
    await stage.watch(...wallets);
    await stage.startObserver();
    for (const wallet of wallets) await stage.reaches(wallet, { phase: 'live' });
    const written = await stage.bus.lastPosition(progress);

    stage.requests.length = 0;
    clock.advance(3_600_000);
    const polled = () => stage.requests.flatMap(({ variables }) => Object.values(variables));
    await expect.poll(polled).toHaveLength(100);
    expect(new Set(polled().map((filter) => (filter as { sentAddress: string }).sentAddress))).toEqual(
      new Set(wallets),
    );
    expect(stage.requests).toHaveLength(5);
    expect(await stage.bus.lastPosition(progress)).toBe(written);
  });

  it('polls a wallet again soon after it acted', async () => {
    const clock = new SimulatedClock();
    const { stage, chain, wallet } = await live({ clock, env: { ...NO_POLLS, POLL_BURST_MS: '20' } });
    chain.act(wallet, pay);
    clock.advance(3_600_000);
    await stage.reaches(wallet, { decisions: 1 });
    chain.act(wallet, pay);
    await stage.reaches(wallet, { decisions: 2 });
  });

  it('goes on polling after the clock is set back, and says that it is behind', async () => {
    const stage = await Stage.open();
    const clock = new SimulatedClock();
    const { chain } = stage.gateway;
    const { address: wallet } = chain.wallet('owner');
    await stage.startObserver({}, { clock });
    await stage.watch(wallet);
    await stage.polls(2);
    clock.advance(-HOUR);
    chain.act(wallet, pay);
    await stage.reaches(wallet, { decisions: 1 });
    await expect
      .poll(() => stage.credits())
      .toMatchObject({ problem: expect.stringContaining('behind the chain') });
  });

  it('falls back to whole pages when a wallet has done a lot, and pays for them once', async () => {
    const { stage, chain, wallet } = await live();
    const checkpoint = chain.head() + 1000;
    const payAtOnce = () => chain.execute(chain.bytes(wallet, pay), checkpoint);
    for (let count = 0; count < 15; count++) payAtOnce();
    await stage.reaches(wallet, { phase: 'live', decisions: 15 });
    await stage.polls(3);
    expect([stage.sent('History'), stage.sent('Digests')]).toEqual([1, 0]);

    chain.act(wallet, pay);
    await stage.reaches(wallet, { phase: 'live', decisions: 16 });
  });

  it('asks for fewer wallets at a time where the gateway allows fewer', async () => {
    const stage = await Stage.open({ limits: { richQueries: 6 } });
    const wallets = Array.from({ length: 20 }, (_, index) => addressOf(`idle ${index}`));
    await stage.watch(...wallets);
    await stage.startObserver();
    for (const wallet of wallets) await stage.reaches(wallet, { phase: 'live' });
    stage.requests.length = 0;
    await stage.polls(4);
    expect(
      Math.max(...stage.requests.map(({ variables }) => Object.keys(variables).length)),
    ).toBeLessThanOrEqual(6);
  });

  it('halts where another digest is stored at the next number', async () => {
    const { stage, chain, wallet } = await live();
    await stage.bus.create(decisions, keyOf(wallet, 1), aDecision(wallet, 1, anActivity(anAction('claim'))));
    chain.act(wallet, pay);
    await stage.reaches(wallet, { phase: 'halted', problem: expect.stringContaining('forks at decision 1') });
  });

  it('halts at a transaction that it cannot read, sets it aside, and goes on once told to watch again', async () => {
    const { stage, chain, wallet } = await live();
    chain.act(wallet, pay);
    const broken = chain.act(wallet, pay);
    const { kind } = broken.transactionJson;
    broken.transactionJson.kind = {} as TransactionNode['transactionJson']['kind'];
    chain.act(wallet, pay);
    const problem = expect.stringContaining(`${broken.digest} cannot be read`);
    await stage.reaches(wallet, { phase: 'halted', decisions: 1, problem });
    await expect.poll(() => stage.bus.get(setAside, `observer.${wallet}`)).toMatchObject({ reason: problem });
    await expect(stage.bus.ask(catchUp, { wallet })).rejects.toThrow(/halted/);

    broken.transactionJson.kind = kind;
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 3 });
    expect(await stage.bus.get(setAside, `observer.${wallet}`)).toBeUndefined();
  });

  it('waits for a transaction that is listed before it can be looked up', async () => {
    const { stage, chain, wallet } = await live();
    stage.gateway.faults.next('laggingLookup', 5);
    chain.act(wallet, pay);
    await stage.reaches(wallet, { phase: 'live', decisions: 1, problem: null });
  });

  it('tells of an outage once, halts no wallet for it, and loses nothing', async () => {
    const { stage, chain, wallet } = await live({ stallMs: 1 });
    stage.gateway.faults.rates.timeout = 1;
    await expect
      .poll(() => stage.credits())
      .toMatchObject({ problem: expect.stringContaining('is failing') });
    const written = await stage.bus.lastPosition(progress);
    await stage.polls(12);
    expect(await stage.bus.lastPosition(progress)).toBe(written);

    chain.act(wallet, pay);
    stage.gateway.faults.rates.timeout = 0;
    await stage.reaches(wallet, { phase: 'live', decisions: 1 });
    await expect.poll(() => stage.credits()).toMatchObject({ problem: null });
  });

  it("notes a new coin's symbol and decimals", async () => {
    const { stage, chain, wallet } = await live();
    const coin = chain.copyOfCoin(COINS.USDC);
    chain.fund(wallet, 10n, coin);
    chain.act(wallet, { ...pay, coin, amount: 5n });
    await expect
      .poll(() => stage.bus.get(coins, sha256(coin)))
      .toEqual({ coin, symbol: 'USDC', decimals: 6 });
  });
});

describe('catching up', () => {
  it('answers with what is on chain after the question, without waiting for a poll', async () => {
    const { stage, chain, wallet } = await live({ env: NO_POLLS });
    for (const count of [1, 2]) {
      chain.act(wallet, pay);
      expect(await stage.bus.ask(catchUp, { wallet })).toMatchObject({ decisions: count });
      expect(await stage.decisionsOf(wallet)).toHaveLength(count);
    }
  });

  it("tells the chain's own time and epoch", async () => {
    const clock = new SimulatedClock();
    const { stage, wallet } = await live({ env: NO_POLLS, clock });
    const before = await stage.bus.ask(catchUp, { wallet });
    clock.advance(3 * DAY);
    const after = await stage.bus.ask(catchUp, { wallet });
    expect(after.epoch - before.epoch).toBe(3);
    expect(Math.abs(after.chainTime - clock.now())).toBeLessThan(20_000);
  });

  it('waits for a live wallet that has fallen some pages behind', async () => {
    const { stage, chain, wallet } = await live();
    stage.unsealed.add(wallet);
    for (let count = 0; count < 12; count++) chain.act(wallet, pay);
    await stage.reaches(wallet, { phase: 'backfilling' });
    const answer = stage.bus.ask(catchUp, { wallet });
    for (let seq = 2; seq <= 12; seq++) await stage.seal(wallet, seq);
    expect(await answer).toMatchObject({ decisions: 12 });
  });

  it('does not take an empty page for the end', async () => {
    const { stage, chain, wallet } = await live({ env: NO_POLLS });
    chain.act(wallet, pay);
    stage.gateway.faults.next('emptyPage', 2);
    expect(await stage.bus.ask(catchUp, { wallet })).toMatchObject({ decisions: 1 });
  });

  it('shares one poll among those who ask together', async () => {
    const { stage, wallet } = await live({ env: NO_POLLS });
    await Promise.all(Array.from({ length: 30 }, () => stage.bus.ask(catchUp, { wallet })));
    expect(stage.sent('Digests')).toBeLessThanOrEqual(2);
  });

  it('fails on a partial answer', async () => {
    const { stage, wallet } = await live({ env: NO_POLLS });
    stage.gateway.faults.rates.partialError = 1;
    await expect(stage.bus.ask(catchUp, { wallet })).rejects.toThrow('Failed to list transactions');
  });

  it('fails for a wallet that is not watched, or still backfilling', async () => {
    const { stage, chain } = await live();
    const { address: wallet } = chain.wallet('other');
    chain.act(wallet, pay);
    await expect(stage.bus.ask(catchUp, { wallet })).rejects.toThrow('not watched');
    stage.unsealed.add(wallet);
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'backfilling' });
    await expect(stage.bus.ask(catchUp, { wallet })).rejects.toThrow('still being read');
  });

  it("fails while the gateway's head is stale", async () => {
    const { stage, chain, wallet } = await live({ env: NO_POLLS, clock: new SimulatedClock() });
    const head = chain.head();
    chain.head = () => head;
    (chain.clock as SimulatedClock).advance(120_000);
    expect((await stage.bus.ask(catchUp, { wallet })).problem).toContain('The gateway is 2 minutes behind');
  });

  it("stops a looping agent at its wallet's limit for the day, and no other agent or wallet", async () => {
    const { stage, wallet } = await live({ env: { ...NO_POLLS, TATUM_MONTHLY_CREDITS: '6200' } });
    const other = addressOf('other');
    await stage.watch(other);
    await stage.reaches(other, { phase: 'live' });
    const ask = (caller?: string) => stage.bus.ask(catchUp, { wallet, caller });
    for (let count = 0; count < 7; count++) await ask('looping');
    await expect(ask('looping')).rejects.toThrow("This caller's credits for checks");
    await ask('real');
    for (let count = 0; count < 2; count++) await ask();
    await expect(ask()).rejects.toThrow("This wallet's credits for checks");
    expect(stage.sent('Digests')).toBe(10);
    expect(await stage.bus.ask(catchUp, { wallet: other })).toMatchObject({ decisions: 0 });
  });
});
