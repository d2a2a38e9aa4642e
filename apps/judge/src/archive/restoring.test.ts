import { readNumbered, setAside } from '@shadowright/bus';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import { stamp, WalletStarter, walrusSettingsOf } from '@shadowright/memory';
import { grantedDigests, lessons, origins, watches } from '@shadowright/shared';
import { EmbeddedTransport } from '@shadowright/shared/testing';
import { describe, expect, it } from 'vitest';
import {
  askJudge,
  hashesOf,
  historyOf,
  MINUTE,
  startWalrus,
  WALLET,
} from '../../../../tests/support/walrus.ts';

/** A relayer that holds these histories, written one after another by a judge that has stopped. */
async function walrusWith(...histories) {
  const walrus = await startWalrus();
  const first = await walrus.startJudge();
  for (const memories of histories) {
    await first.teach(memories);
    await first.stored(memories.at(-1).seq);
  }
  await first.stop();
  walrus.clock.jump(2 * MINUTE);
  return { ...walrus, transport: first.transport };
}

const lessonsOn = (bus) => Array.fromAsync(readNumbered(bus, lessons, WALLET));
const asMiss = (text) => text.replace('"hit":true', '"hit":false');
const memories = historyOf(101);
const inTwoWrites = [memories.slice(0, 100), memories.slice(100)];

describe('a restore with only the credentials', () => {
  it.each([80, 100, 101])('fails and names memory %i when it is altered or removed', async (seq) => {
    const { relayer, restore, rowsOf } = await walrusWith(...inTwoWrites);
    const [{ id, text }] = rowsOf(memories[seq - 1]);
    relayer.vault.alter(id, asMiss(text));
    await expect(restore()).rejects.toThrow(`Memory ${seq} is altered`);
    relayer.vault.remove(id);
    await expect(restore()).rejects.toThrow(`Memory ${seq} is missing.`);
  });

  it('misses the last memory of a full write, too', async () => {
    const { relayer, restore, rowsOf } = await walrusWith(memories.slice(0, 20));
    relayer.vault.remove(rowsOf(memories[19])[0].id);
    await expect(restore()).rejects.toThrow('Memory 20 is missing.');
  });

  it('takes the later word where a bus from a backup has judged decisions again', async () => {
    const { clock, relayer, restore, rowsOf } = await walrusWith(memories.slice(0, 20));
    const again = historyOf(10, { after: memories.slice(0, 10), predicted: null });
    const { namespace } = rowsOf(memories[0])[0];
    const { signingKey } = walrusSettingsOf(relayer.env);
    for (const { seq, text } of again.slice(10)) {
      const claims = { from: seq, to: seq, through: 20, confirmed: 10, controlsAt: 0, wallet: WALLET };
      relayer.vault.accept(namespace, stamp(signingKey, namespace, text, claims), null);
    }
    clock.jump(MINUTE);
    expect(hashesOf(await restore())).toEqual(hashesOf(again));
  });

  it('does not take a relayer that only gives empty answers for an empty history', async () => {
    const { relayer, restore } = await walrusWith(memories.slice(0, 20));
    relayer.faults.emptyRecalls = 1;
    await expect(restore()).rejects.toThrow('Memory 1 is listed, but did not come back');
    relayer.faults.retiredAccount = true;
    await expect(restore()).rejects.toThrow('refused the credentials');
  });
});

describe('a restore through the judge', () => {
  it('names an altered memory, and then writes it again from the bus', async () => {
    const { clock, relayer, startJudge, transport, rowsOf, restore } = await walrusWith(memories);
    const [{ id, text }] = rowsOf(memories[89]);
    relayer.vault.alter(id, asMiss(text));
    const { bus, stop } = await startJudge({ transport });
    const ask = () => askJudge(bus);
    await expect.poll(() => ask().catch(String)).toContain('Memory 90 is altered');
    await clock.pass(3 * MINUTE);
    expect(hashesOf(await ask())).toEqual(hashesOf(memories));
    await stop();
    expect(await restore()).toHaveLength(101);
  });

  it('is not starved by a backfill that has used its share of the hour', async () => {
    const { clock, startJudge } = await startWalrus({ limits: { perHour: 50 } });
    const { bus, teach, stored } = await startJudge();
    await teach(memories);
    await stored(80);
    await clock.pass(2 * MINUTE);
    expect(await askJudge(bus)).toHaveLength(80);
  });
});

describe('after the bus is wiped', () => {
  const isWatched = (bus) => () => bus.get(watches, WALLET);
  /** The clock stands still meanwhile, so a write that is under way cannot land first. */
  const restoredAtOnce = (bus) => expect.poll(isWatched(bus)).toBeDefined();

  it('finds the wallet and carries on, even if it is watched anew at once', async () => {
    const { clock, relayer, startJudge, restore } = await walrusWith(memories);
    relayer.faults.outage = true;
    const second = await startJudge();
    const { bus, teach, stored } = second;
    await new WalletStarter(second).watch(WALLET, 'Savings');
    await new WalletStarter(second).watch(addressOf('new'), null);
    expect(await bus.get(origins, WALLET)).toBeUndefined();

    relayer.faults.outage = false;
    await clock.until(isWatched(bus));
    expect(await bus.get(watches, WALLET)).toMatchObject({ name: 'Savings' });
    expect(await bus.get(origins, WALLET)).toMatchObject({ source: 'restore', inherited: 101 });
    expect(await bus.get(origins, addressOf('new'))).toMatchObject({ source: 'watch' });
    expect(hashesOf(await lessonsOn(bus))).toEqual(hashesOf(memories));

    const longer = historyOf(5, { after: memories });
    await teach(longer.slice(101));
    await stored(106);
    const { points } = relayer.usage;
    expect(await new WalletStarter(second).watch(addressOf('newer'), null)).toBe(true);
    expect(relayer.usage.points).toBe(points);
    await second.stop();
    expect(relayer.vault.memories().filter(({ namespace }) => namespace.includes('lessons'))).toHaveLength(
      106,
    );
    expect(hashesOf(await restore())).toEqual(hashesOf(longer));
  });

  it('does not fork when a write lands after the restore', async () => {
    const { clock, relayer, startJudge, restore, transport } = await walrusWith(memories.slice(0, 40));
    const first = await startJudge({ transport });
    relayer.delays.writeMs = 25 * MINUTE;
    await first.teach(memories.slice(40, 50));
    await clock.pass(MINUTE);
    await first.stop();

    relayer.delays.writeMs = 34_000;
    const { bus, teach, stored, stop } = await startJudge();
    await restoredAtOnce(bus);
    const { at: era, inherited } = await bus.get(origins, WALLET);
    expect(inherited).toBe(40);
    const anew = historyOf(3, { after: memories.slice(0, 40), era });
    await teach(anew.slice(40));
    await stored(43);
    await clock.pass(30 * MINUTE);
    await stop();
    expect(relayer.vault.memories()).toHaveLength(53);
    expect(hashesOf(await restore())).toEqual(hashesOf(anew));
  });

  it('does not fork when the writes of a second wipe land after a third start', async () => {
    const { clock, relayer, startJudge, restore, transport } = await walrusWith(memories.slice(0, 10));
    const sendAndStop = async ({ bus, teach, stop }, lessons, writeMs) => {
      relayer.delays.writeMs = writeMs;
      await restoredAtOnce(bus);
      await teach(lessons);
      await clock.pass(MINUTE / 2);
      await stop();
    };
    await sendAndStop(await startJudge({ transport }), memories.slice(10, 15), 5 * MINUTE);
    const other = historyOf(2, { after: memories.slice(0, 10), era: 1 });
    await sendAndStop(await startJudge(), other.slice(10), 25 * MINUTE);
    clock.jump(10 * MINUTE);
    await sendAndStop(await startJudge(), memories.slice(15, 18), MINUTE);
    clock.jump(30 * MINUTE);
    expect(relayer.vault.memories()).toHaveLength(20);
    expect(hashesOf(await restore())).toEqual(hashesOf(memories.slice(0, 18)));
  });

  it("goes on before a write that never landed, and still knows the agent's acts after it", async () => {
    const acts = memoriesOf(WALLET, [{ action: anAction('claim'), byAgent: true }], memories.slice(0, 10));
    const { clock, relayer, startJudge, rowsOf } = await walrusWith(acts);
    relayer.vault.remove(rowsOf(acts[7])[0].id);
    const { bus } = await startJudge();
    await clock.until(isWatched(bus));
    expect(await lessonsOn(bus)).toHaveLength(7);
    expect(await bus.get(grantedDigests, `${WALLET}.${acts[10].digest}`)).toBeDefined();
  });

  it('refuses a wallet whose memory was lost, until told to judge the rest again', async () => {
    const { clock, relayer, startJudge, rowsOf } = await walrusWith(...inTwoWrites);
    relayer.vault.remove(rowsOf(memories[29])[0].id);
    const second = await startJudge();
    await expect
      .poll(() => second.bus.get(setAside, `restore.${WALLET}`))
      .toMatchObject({ reason: expect.stringContaining('Memory 30 is missing.') });
    expect(await new WalletStarter(second).watch(WALLET, null)).toBe(false);
    expect(await second.bus.get(origins, WALLET)).toBeUndefined();
    await second.stop();

    const { bus } = await startJudge({ transport: second.transport, env: { MEMWAL_REPLAY_LOST: 'true' } });
    await clock.until(isWatched(bus));
    expect(await lessonsOn(bus)).toHaveLength(29);
    await expect.poll(() => bus.get(setAside, `restore.${WALLET}`)).toBeUndefined();
  });

  it('completes a restore that a crash cut short', async () => {
    const { clock, startJudge } = await walrusWith(memories);
    const transport = new EmbeddedTransport(':memory:');
    const create = transport.create.bind(transport);
    transport.create = (stream, key, body) =>
      key.endsWith('.60') ? Promise.reject(new Error('Crashed.')) : create(stream, key, body);
    const crashing = await startJudge({ transport });
    await expect.poll(() => lessonsOn(crashing.bus)).toHaveLength(59);
    await crashing.stop();
    expect(await crashing.bus.get(watches, WALLET)).toBeUndefined();

    transport.create = create;
    const { bus } = await startJudge({ transport });
    await clock.until(isWatched(bus));
    expect(hashesOf(await lessonsOn(bus))).toEqual(hashesOf(memories));
  });
});
