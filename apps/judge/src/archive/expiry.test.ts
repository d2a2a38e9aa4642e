import { randomBytes } from 'node:crypto';
import { setAside } from '@shadowright/bus';
import { DAY } from '@shadowright/core';
import { anAction, anActivity } from '@shadowright/core/testing';
import { origins } from '@shadowright/shared';
import { describe, expect, it } from 'vitest';
import { hashesOf, historyOf, MINUTE, startWalrus, WALLET } from '../../../../tests/support/walrus.ts';

describe('expiry', () => {
  const passDays = async (clock, days) => {
    for (let day = 0; day < days; day += 8) {
      clock.jump(8 * DAY);
      await clock.pass(1.5 * MINUTE);
    }
  };

  it('loses nothing in a year of an idle wallet, for a few points a month', async () => {
    const { clock, relayer, startJudge, recall } = await startWalrus();
    const memories = historyOf(410);
    const { teach, stored, status, stop } = await startJudge();
    await teach(memories);
    await stored(410);
    const before = relayer.usage.points;
    for (let month = 0; month < 12; month++) {
      await passDays(clock, 32);
      expect(await status()).toMatchObject({ stored: 410, pending: 0 });
      expect((await status()).expiresAt).toBeGreaterThan(clock.now() + 5 * DAY);
    }
    await stop();
    expect(relayer.usage.points - before).toBeLessThanOrEqual(20 * 12);
    const found = await recall();
    expect(hashesOf(found.history)).toEqual(hashesOf(memories));
    expect(found).toMatchObject({ problem: null, points: 3 });
  });

  it('splits a pack that would be too large for the relayer', async () => {
    const { clock, startJudge, restore } = await startWalrus();
    const bulky = (after) => {
      const calls = [randomBytes(120_000).toString('base64')];
      return historyOf(1, { after, activity: anActivity(anAction('claim'), 1n, { calls }) });
    };
    const memories = Array.from({ length: 10 }).reduce(bulky, []);
    const { teach, stored, stop } = await startJudge();
    await teach(memories);
    await stored(10);
    await passDays(clock, 32);
    await stop();
    expect(hashesOf(await restore())).toEqual(hashesOf(memories));
  });

  it('writes everything again after a shutdown that outlasted it', async () => {
    const { clock, startJudge, restore } = await startWalrus();
    const first = await startJudge();
    await first.teach(historyOf(30));
    await first.stored(30);
    await first.stop();
    clock.jump(60 * DAY);
    const second = await startJudge({ transport: first.transport });
    await clock.pass(3 * MINUTE);
    await second.stop();
    expect(await restore()).toHaveLength(30);
  });

  it('lets memories lapse with MEMWAL_RENEW=false, which no restore takes for an empty history', async () => {
    const { clock, startJudge, restore } = await startWalrus();
    const { teach, stored, stop } = await startJudge({ env: { MEMWAL_RENEW: 'false' } });
    await teach(historyOf(30));
    await stored(30);
    await passDays(clock, 48);
    await stop();
    await expect(restore()).rejects.toThrow('Memory 1 is missing.');

    const { bus } = await startJudge();
    const refusal = () => bus.get(setAside, `restore.${WALLET}`);
    await expect.poll(refusal).toMatchObject({ reason: expect.stringContaining('Memory 1 is missing.') });
    const anHourOn = clock.now() + 60 * MINUTE;
    await clock.until(async () => (await refusal())?.at >= anHourOn, Number.POSITIVE_INFINITY);
    expect(await bus.get(origins, WALLET)).toBeUndefined();
  });
});
