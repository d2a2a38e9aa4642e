import { DAY, HOUR } from '@shadowright/core';
import { addressOf } from '@shadowright/core/testing';
import { addBulkWallets, checkpointAt, ONE_SUI } from '@shadowright/sandbox';
import { catchUp, progress } from '@shadowright/shared';
import { SimulatedClock } from '@shadowright/shared/testing';
import { describe, expect, it } from 'vitest';
import { classifyDigests } from '../main.ts';
import { Stage, type StageOptions } from '../testing.ts';

const pay = { do: 'send', to: addressOf('payee'), amount: ONE_SUI } as const;

async function watching(options: StageOptions, history: Parameters<typeof addBulkWallets>[1]) {
  const stage = await Stage.open(options);
  const wallets = addBulkWallets(stage.gateway.chain, history).map(({ address }) => address);
  await stage.watch(...wallets);
  return { stage, wallets, wallet: wallets[0] ?? '' };
}

describe('an older server', () => {
  it('gives the decisions that a newer one gives, for about as many requests', async () => {
    const { stage, wallet } = await watching({ olderServer: true }, { wallets: 1, decisions: 120 });
    const newer = await Stage.open({ chain: stage.gateway.chain });
    await newer.watch(wallet);
    for (const each of [stage, newer]) {
      await each.startObserver();
      await each.reaches(wallet, { phase: 'live', decisions: 120 });
    }
    expect(await stage.decisionsOf(wallet)).toEqual(await newer.decisionsOf(wallet));
    expect(stage.sent('Part')).toBeLessThanOrEqual(50);
  });

  it('is asked again for balance changes that it has not indexed, live and in a history', async () => {
    const stage = await Stage.open({ olderServer: true });
    const { chain, faults } = stage.gateway;
    const { address: wallet } = chain.wallet('owner');
    chain.script(
      wallet,
      Array.from({ length: 12 }, (_, hours) => ({ ...pay, at: Date.now() - (12 - hours) * HOUR })),
    );
    faults.next('unindexedBalances', 3);
    await stage.watch(wallet);
    await stage.startObserver();
    await stage.reaches(wallet, { phase: 'live', decisions: 12 });
    chain.act(wallet, pay);
    await stage.reaches(wallet, { decisions: 13 });
    expect((await stage.decisionsOf(wallet)).map(({ amount }) => amount)).toEqual(Array(13).fill(ONE_SUI));
  });

  it('has no decision stored while its answer stays incomplete, and no check caught up', async () => {
    const stage = await Stage.open({ env: { POLL_IDLE_MS: `${HOUR}` } });
    const { chain, faults } = stage.gateway;
    const { address: wallet } = chain.wallet('owner');
    await stage.watch(wallet);
    await stage.startObserver();
    await stage.reaches(wallet, { phase: 'live' });
    faults.rates.unindexedBalances = 1;
    chain.act(wallet, pay);
    await expect(stage.bus.ask(catchUp, { wallet })).rejects.toThrow('is incomplete');
    expect(await stage.decisionsOf(wallet)).toEqual([]);
    faults.rates.unindexedBalances = 0;
    await stage.reaches(wallet, { phase: 'live', decisions: 1 });
  });

  it('does not pass a rolling 90 days for the whole history, nor hide what it dropped meanwhile', async () => {
    const clock = new SimulatedClock();
    const history = { wallets: 1, decisions: 20, everyMs: 10 * DAY, until: clock.now() };
    const { stage, wallet } = await watching({ olderServer: true, keptDays: 90, clock }, history);
    const running = await stage.startObserver();
    await stage.reaches(wallet, { phase: 'live', decisions: 9 });
    const { historyFloor } = (await stage.bus.get(progress, wallet)) ?? {};
    expect(Math.abs(historyFloor - checkpointAt(clock.now() - 90 * DAY))).toBeLessThan(1000);

    await running.stop();
    clock.advance(100 * DAY);
    await stage.startObserver();
    await stage.reaches(wallet, { phase: 'halted', problem: expect.stringContaining('ACCEPT_HISTORY_GAPS') });
  });
});

describe('any server', () => {
  it('can withhold the JSON of a huge event, without halting the wallet or its batch', async () => {
    const { gateway } = await Stage.open();
    const [huge, other] = ['one', 'other'].map((name) =>
      gateway.chain.act(gateway.chain.wallet(name).address, pay),
    );
    const json = { blob: 'x'.repeat(gateway.limits.valueBytes) };
    huge.effects.events.nodes.push({
      contents: { type: { repr: `${addressOf('noise')}::noise::Made` }, json },
    });
    const records = await classifyDigests(gateway.env, [huge.digest, other.digest]);
    expect([...records.values()].map(({ activity }) => activity?.amount)).toEqual([ONE_SUI, ONE_SUI]);
  });

  it('is asked for smaller pages when one times out', async () => {
    const { stage, wallet } = await watching(
      { limits: { transactionsInTime: 15 } },
      { wallets: 1, decisions: 40 },
    );
    await stage.startObserver();
    await stage.reaches(wallet, { phase: 'live', decisions: 40 });
    expect(stage.sent('History')).toBeLessThanOrEqual(7);
  });

  it('is asked for smaller batches when one times out, or has too many nodes', async () => {
    const { stage, wallets } = await watching(
      { limits: { transactionsInTime: 7, fields: 80 } },
      { wallets: 20, decisions: 1 },
    );
    await stage.startObserver();
    for (const wallet of wallets) await stage.reaches(wallet, { phase: 'live', decisions: 1 });
  });

  it.each([null, 'a-key'])("is read again after a firewall's 403 (key: %s)", async (apiKey) => {
    const { stage, wallet } = await watching({ apiKey }, { wallets: 1, decisions: 1 });
    stage.gateway.faults.next('firewall');
    await stage.startObserver();
    await stage.reaches(wallet, { phase: 'live', decisions: 1 });
    expect(stage.gateway.faults.struck.firewall).toBe(1);
  });
});
