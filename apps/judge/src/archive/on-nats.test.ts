import { keyOf } from '@shadowright/bus';
import { FAST_RELAYER, startRelayer } from '@shadowright/sandbox';
import { archiveStatus, lessons, startWatching } from '@shadowright/shared';
import { noNats, runForTest, startNats } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { askJudge, hashesOf, historyOf, WALLET } from '../../../../tests/support/walrus.ts';
import { judge } from '../main.ts';

describe.skipIf(noNats)('two judges on NATS', () => {
  it('hand the writes over, and answer a recall that is larger than a message', async () => {
    const nats = await startNats();
    const relayer = await startRelayer(FAST_RELAYER);
    onTestFinished(() => Promise.all([nats.stop(), relayer.stop()]));
    const env = { NATS_URL: nats.url, ...relayer.env };
    const first = await runForTest([judge], { env });
    const { bus } = await runForTest([judge], { env });
    const memories = historyOf(500);
    await startWatching(bus, WALLET, Date.now());
    await Promise.all(memories.map((memory) => bus.create(lessons, keyOf(WALLET, memory.seq), memory)));
    await expect.poll(() => relayer.usage.points).toBeGreaterThan(10);
    await first.stop();

    await expect.poll(() => bus.get(archiveStatus, WALLET)).toMatchObject({ stored: 500, pending: 0 });
    expect(relayer.vault.memories().filter(({ namespace }) => namespace.includes('lessons'))).toHaveLength(
      500,
    );
    const recall = () => askJudge(bus);
    await expect.poll(async () => hashesOf(await recall())).toEqual(hashesOf(memories));
  });
});
