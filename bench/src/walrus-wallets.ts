import { keyOf } from '@shadowright/bus';
import { anAction, memoriesOf, TEST_START } from '@shadowright/core/testing';
import { startRelayer } from '@shadowright/sandbox';
import { lessons, origins } from '@shadowright/shared';
import { walletsNamed } from './feeder.ts';
import { memoryRows, peakMemoryDuring } from './peak-memory.ts';
import { forEach, Rig, until } from './rig.ts';
import type { Row } from './row.ts';

const WALLETS = Number(process.env.BENCH_WALLETS ?? 100_000);
/** At the real limits this would take two days. */
const RELAYER = {
  limits: { perMinute: 1e6, perHour: 1e6, readsPerMinute: 1e6 },
  delays: { writeMs: 100 },
};

/** The judge that writes a memory of each of many wallets to Walrus, and keeps track of them all. */
export async function* measureWalrusWallets(): AsyncGenerator<Row> {
  await using rig = await Rig.open();
  const { bus } = rig.self;
  const relayer = rig.stack.adopt(await startRelayer(RELAYER), (started) => started.stop());
  await forEach(walletsNamed('stored', WALLETS), 256, async (wallet) => {
    await bus.create(origins, wallet, { wallet, at: TEST_START, source: 'watch', inherited: 0 });
    for (const memory of memoriesOf(wallet, [{ action: anAction('stake') }]))
      await bus.create(lessons, keyOf(wallet, memory.seq), memory);
  });
  await rig.serve(['judge'], relayer.env);
  const isStored = async (): Promise<boolean> =>
    (await rig.metric('shadowright_walrus_stored_memories')).get('judge') === WALLETS;
  const megabytes = await peakMemoryDuring(rig, () => until(isStored, 2000));
  yield* memoryRows(megabytes, `${WALLETS.toLocaleString('en-US')} wallets on Walrus`);
}
