import { randomBytes } from 'node:crypto';
import { setAside } from '@shadowright/bus';
import { DAY, HOUR } from '@shadowright/core';
import { anAction, anActivity } from '@shadowright/core/testing';
import { probeWalrus } from '@shadowright/memory';
import { describe, expect, it } from 'vitest';
import {
  askJudge,
  hashesOf,
  historyOf,
  MINUTE,
  startWalrus,
  WALLET,
} from '../../../../tests/support/walrus.ts';

/** Fewer polls make simulated days quicker. */
const SLOW_POLLS = { env: { MEMWAL_POLL_MS: '60000' } };

/** The last memory up to which each one is in a blob that Walrus really still has. */
function lastLiveMemory({ vault }, now) {
  return vault
    .memories()
    .filter(({ namespace, expiresAt }) => expiresAt > now && !namespace.includes('/marks/'))
    .map(({ text }) => /stamp\/2 (\d+)-(\d+)/.exec(text).slice(1).map(Number))
    .sort(([a], [b]) => a - b)
    .reduce((last, [from, to]) => (from <= last + 1 ? Math.max(last, to) : last), 0);
}

describe('against the limits of the real relayer', () => {
  it('loses nothing in three years, and uses quota for the size of the history and not its age', async () => {
    const { clock, relayer, startJudge, restore } = await startWalrus({
      limits: { quotaBytes: 1_500_000 },
      faults: { failedSummaries: 0.2 },
    });
    const { teach, status, stop } = await startJudge(SLOW_POLLS);
    const memories = historyOf(450);
    let judged = 414;
    const isSafe = async () => {
      const { stored, expiresAt } = (await status()) ?? {};
      return stored === judged && expiresAt > clock.now() + 9 * DAY;
    };
    await teach(memories.slice(0, judged));
    await clock.until(isSafe);
    const peaks = [0, 0, 0];
    for (let day = 0; day < 3 * 360; day += 6) {
      clock.jump(6 * DAY);
      expect(lastLiveMemory(relayer, clock.now()), `day ${day}`).toBe(judged);
      if (day % 30 === 0) await teach([memories[judged++]]);
      await clock.pass(MINUTE);
      await clock.until(isSafe);
      const year = Math.floor(day / 360);
      // The first copies are uncompressed, and would hide any growth.
      if (day > 60) peaks[year] = Math.max(peaks[year], relayer.vault.bytesInUse());
    }
    await stop();
    expect(hashesOf(await restore())).toEqual(hashesOf(memories));
    expect(peaks[2]).toBeLessThan(1.25 * peaks[0]);
  });

  it('renews with nine days to spare what was stored in the last hour of an epoch', async () => {
    const { clock, relayer, startJudge } = await startWalrus();
    clock.jump(28 * DAY - (clock.now() % (14 * DAY)) - HOUR);
    const { teach, stored, status } = await startJudge();
    await teach(historyOf(2));
    await stored(2);
    const [{ expiresAt }] = relayer.vault.memories();
    expect((await status()).expiresAt).toBeLessThanOrEqual(expiresAt);
    clock.jump(expiresAt - 9 * DAY - clock.now());
    await clock.pass(3 * MINUTE);
    expect(relayer.vault.memories().at(-1).expiresAt).toBeGreaterThan(expiresAt);
  });

  it('says that the account is full, tries a few times a day, and goes on once there is room', async () => {
    const { clock, relayer, startJudge } = await startWalrus({ limits: { quotaBytes: 1000 } });
    const { bus, teach, stored } = await startJudge(SLOW_POLLS);
    const problem = () => bus.get(setAside, 'archive.writes');
    await teach(historyOf(5));
    await clock.pass(DAY);
    expect((await problem()).reason).toMatch(/Storage quota exceeded.*account is full/);
    expect(relayer.usage.points).toBeLessThan(80);
    relayer.limits.quotaBytes = 2 ** 20;
    await stored(5);
    expect(await problem()).toBeUndefined();
  });

  it('renews in texts that need no summary while the summariser is down', async () => {
    const { clock, relayer, startJudge, restore } = await startWalrus({ faults: { failedSummaries: 1 } });
    const memories = historyOf(120);
    const { teach, stored, stop } = await startJudge(SLOW_POLLS);
    await teach(memories);
    await stored(120);
    clock.jump(20 * DAY);
    await clock.pass(4 * HOUR);
    await stop();
    clock.jump(23 * DAY);
    expect(hashesOf(await restore())).toEqual(hashesOf(memories));
    expect(relayer.usage.points).toBeLessThan(200);
  });

  it('stores other memories while one that needs the summariser cannot be', async () => {
    const { clock, startJudge } = await startWalrus({ faults: { failedSummaries: 1 } });
    const calls = [randomBytes(9000).toString('base64')];
    const long = historyOf(1, { activity: anActivity(anAction('claim'), 1n, { calls }) });
    const { teach, status } = await startJudge();
    await teach(historyOf(3, { after: long }));
    await clock.until(async () => (await status())?.stored === 3, HOUR);
  });

  it('spends ever fewer points on recalls that are too slow for a prediction', async () => {
    const { clock, relayer, startJudge } = await startWalrus({ delays: { decryptMs: 4000 } });
    const { bus, teach, stored } = await startJudge({
      env: { MEMWAL_RECALL_WAIT_MS: '50', MEMWAL_POLL_MS: '60000' },
    });
    await teach(historyOf(2));
    await stored(2);
    const before = relayer.usage.points;
    for (let prediction = 0; prediction < 60; prediction++) {
      await expect(askJudge(bus, 'load')).rejects.toThrow('too slow');
      clock.jump(2 * MINUTE);
    }
    expect(relayer.usage.points - before).toBeLessThanOrEqual(5);
  });

  it('names no wallet in a namespace', async () => {
    const { relayer, startJudge } = await startWalrus();
    const { teach, stored } = await startJudge();
    await teach(historyOf(1));
    await stored(1);
    const namespaces = relayer.vault.memories().map(({ namespace }) => namespace);
    expect(namespaces).toHaveLength(2);
    expect(namespaces.join()).not.toContain(WALLET.slice(2, 12));
  });
});

describe('a probe of the relayer', () => {
  it.each([
    [{}, [true, true, true, true], 'last at least 28 days'],
    [{ limits: { quotaBytes: 10 } }, [false], 'Storage quota exceeded'],
    [{ delays: { recallMs: 5000 } }, [true, true, false, true], 'MEMWAL_RECALL_WAIT_MS'],
    [{ faults: { emptyRecalls: 1 } }, [true, true, false, true], 'did not come back'],
  ])('with %o says what held, and leaves nothing in the index', async (options, held, detail) => {
    const { clock, relayer } = await startWalrus(options);
    const found = await clock.during(probeWalrus({ ...relayer.env, SUI_NETWORK: 'sandbox' }, clock));
    expect(found.map(({ ok }) => ok)).toEqual(held);
    expect(JSON.stringify(found)).toContain(detail);
    expect(relayer.vault.memories()).toEqual([]);
  });
});
