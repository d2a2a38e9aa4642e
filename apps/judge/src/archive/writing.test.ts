import { keyOf } from '@shadowright/bus';
import { DAY, foldBoard } from '@shadowright/core';
import { aDecision, addressOf, anAction, anActivity } from '@shadowright/core/testing';
import { blobsOf, walrusSettingsOf } from '@shadowright/memory';
import { permits } from '@shadowright/permits';
import { predictor } from '@shadowright/predictor';
import { decisions, startWatching } from '@shadowright/shared';
import { runForTest } from '@shadowright/shared/testing';
import { describe, expect, it } from 'vitest';
import { apiOf } from '../../../../tests/support/permits.ts';
import { hashesOf, historyOf, MINUTE, startWalrus, WALLET } from '../../../../tests/support/walrus.ts';
import { judge } from '../main.ts';

describe('writing to Walrus Memory', () => {
  it('has 80 decisions on the board before any write lands, and on Walrus within 3 minutes', async () => {
    const { clock, relayer, startJudge } = await startWalrus();
    const { bus, beside, stored, status } = await startJudge();
    const call = apiOf(await beside([predictor, permits]));
    await startWatching(bus, WALLET, clock.now());
    for (let seq = 1; seq <= 80; seq++) {
      await bus.create(
        decisions,
        keyOf(WALLET, seq),
        aDecision(WALLET, seq, anActivity(anAction('stake')), seq),
      );
    }
    const board = async () => (await call('GET', `/v1/wallets/${WALLET}/board`)).body;
    await expect.poll(board).toMatchObject({ memories: 80, walrus: { stored: 0, pending: 80 } });

    expect(await stored(80)).toBeLessThanOrEqual(3 * MINUTE);
    expect(await status()).toMatchObject({
      pending: 0,
      expiresAt: relayer.vault.memories()[0].doneAt + 28 * DAY,
    });
    expect(relayer.usage.points / 80).toBeLessThanOrEqual(0.7);
    expect(relayer.usage.refused).toBe(0);
  });

  it('restores 1,000 memories through empty recalls, timeouts and disorder, and for 20 points without', async () => {
    const { clock, relayer, startJudge, recall, restore } = await startWalrus({
      faults: { emptyRecalls: 0.4, timeoutsThatLand: 0.3 },
      delays: { writeJitterMs: 5 * MINUTE },
    });
    const memories = historyOf(1000);
    const { teach, stored, stop } = await startJudge();
    await teach(memories);
    await stored(1000);
    await stop();
    expect(relayer.vault.memories().filter(({ namespace }) => namespace.includes('lessons'))).toHaveLength(
      1000,
    );
    expect(foldBoard(WALLET, await restore())).toEqual(foldBoard(WALLET, memories));

    relayer.faults.emptyRecalls = 0;
    clock.jump(60 * MINUTE);
    const before = relayer.usage.points;
    const found = await recall();
    expect(hashesOf(found.history)).toEqual(hashesOf(memories));
    expect(relayer.usage.points - before).toBe(found.points);
    expect(found.points).toBeLessThanOrEqual(20);
    expect(relayer.usage.refused).toBe(0);
  });

  it.each([
    ['jobs fail, stick or end with no blob', { failedJobs: 0.2, stuckJobs: 0.05, emptyBlobIds: 0.1 }, 40],
    ['retries store every item again', { timeoutsThatLand: 0.6, ignoresBulkKeys: true }, 80],
    ['hits are dropped and the index lags', { droppedHits: 0.2, indexLagMs: 10_000 }, 40],
    ['429s come from nowhere', { strayRateLimits: 0.3 }, 60],
    ["the relayer's clock is an hour ahead", { clockSkewMs: 60 * MINUTE }, 2],
  ])('loses nothing when %s', async (_, faults, count) => {
    const { startJudge, restore } = await startWalrus({ faults });
    const memories = historyOf(count);
    const { teach, stored, stop } = await startJudge();
    await teach(memories);
    await stored(count);
    await stop();
    expect(hashesOf(await restore())).toEqual(hashesOf(memories));
  });

  it('counts a memory only once its job is done, and a restart neither loses nor repeats a write', async () => {
    const { clock, relayer, startJudge, rowsOf } = await startWalrus({ delays: { writeMs: 25 * MINUTE } });
    const memories = historyOf(100);
    const first = await startJudge();
    await first.teach(memories);
    await clock.pass(MINUTE / 4);
    await first.stop();

    const { bus, stored, status } = await startJudge({ transport: first.transport });
    await clock.pass(20 * MINUTE);
    await expect.poll(() => status()).toMatchObject({ stored: 0, pending: 100 });
    expect(await blobsOf(bus, WALLET, [1])).toEqual(new Map());
    await stored(100);
    expect(await blobsOf(bus, WALLET, [7, 101])).toEqual(new Map([[7, rowsOf(memories[6])[0].blobId]]));
    expect(relayer.vault.memories()).toHaveLength(100);
    expect(relayer.usage.points).toBeLessThanOrEqual(70);
    expect(relayer.usage.refused).toBe(0);
  });

  it('has replicas share one budget, and only one of them report', async () => {
    const { clock, relayer, startJudge } = await startWalrus({ faults: { writesPaused: true } });
    const first = await startJudge();
    const second = await startJudge({ transport: first.transport });
    await first.teach(historyOf(80));
    await clock.pass(10 * MINUTE);
    const reported = await first.metrics.metrics();
    expect(reported).toMatch(/^shadowright_walrus_pending_memories.* 80$/m);
    expect(reported).toMatch(/^shadowright_walrus_oldest_pending_seconds.* [67]\d\d$/m);
    expect(await second.metrics.metrics()).not.toMatch(/^shadowright_walrus_pending_memories/m);

    relayer.faults.writesPaused = false;
    await clock.until(() => relayer.vault.memories().length >= 40);
    await first.stop();
    await second.stored(80);
    expect(relayer.usage.refused).toBe(0);
  });

  it('goes on with other writes while the relayer refuses one, and tries that again', async () => {
    const { clock, relayer, startJudge } = await startWalrus({ limits: { textBytes: 10_000 } });
    const { teach, stored, status } = await startJudge();
    const other = addressOf('other');
    await teach(
      historyOf(1, { activity: anActivity(anAction('claim'), 1n, { calls: ['x'.repeat(10_000)] }) }),
    );
    await clock.until(() => relayer.usage.points > 10);
    await teach(historyOf(2, { wallet: other }));
    await clock.until(async () => (await status(other))?.stored === 2, 30 * MINUTE);
    await expect.poll(() => status()).toMatchObject({ stored: 0, pending: 1 });

    relayer.limits.textBytes *= 2;
    clock.jump(60 * MINUTE);
    await stored(1);
  });

  it('packs a backlog that would take hours', async () => {
    const { relayer, startJudge, restore } = await startWalrus({ limits: { perHour: 50 } });
    const histories = Array.from({ length: 30 }, (_, index) =>
      historyOf(8, { wallet: addressOf(`${index}`) }),
    );
    const { teach, stored, stop } = await startJudge();
    for (const memories of histories) await teach(memories);
    expect(await stored(8, addressOf('29'))).toBeLessThan(5 * MINUTE);
    await stop();
    expect(relayer.usage.points).toBeLessThan(50);
    expect(hashesOf(await restore(addressOf('29')))).toEqual(hashesOf(histories[29]));
  });

  it('does not start half configured, or with the key of a watched wallet', async () => {
    await expect(runForTest([judge], { env: { MEMWAL_ACCOUNT_ID: WALLET } })).rejects.toThrow(
      'half configured: set MEMWAL_PRIVATE_KEY',
    );
    const { relayer, startJudge } = await startWalrus();
    const first = await startJudge();
    await startWatching(first.bus, walrusSettingsOf(relayer.env).delegate.toSuiAddress(), 0);
    await first.stop();
    await expect(startJudge({ transport: first.transport })).rejects.toThrow('must never hold the key');
  });
});
