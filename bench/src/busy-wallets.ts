import { anAction, anActivity } from '@shadowright/core/testing';
import { Feeder, type Script, walletsNamed } from './feeder.ts';
import { addIdleNotes } from './idle-notes.ts';
import { memoryRows, peakMemoryDuring } from './peak-memory.ts';
import { Rig } from './rig.ts';
import { atMost, type Row } from './row.ts';

const HOLDERS = ['predictor', 'permits'] as const;
const REPLICAS = 3;

/** Forty actions in no order, which make a wallet's state many times that of a plain routine. */
const varied: Script = (wallet, seq) =>
  anActivity(
    anAction('swap', `pool ${(Number.parseInt(wallet.slice(-4), 16) + seq ** 3 + (seq >> 2)) % 40}`),
  );

/** Far more long and varied histories than a service keeps open, among 100,000 idle wallets. */
export async function* measureBusyWallets(): AsyncGenerator<Row> {
  await using rig = await Rig.open();
  await addIdleNotes(rig.self.bus, 100_000);
  await rig.serve(['judge', ...HOLDERS]);
  const feeder = await Feeder.on(rig);
  const megabytes = await peakMemoryDuring(rig, () =>
    feeder.backfill(walletsNamed('varied', 1000), 150, varied),
  );
  yield* memoryRows(megabytes, '1,000 varied wallets of 150 decisions, and 100,000 idle');
}

/** What the fullest replica holds of wallets that all fit in one, by the services' own estimate. */
export async function* measureReplicas(): AsyncGenerator<Row> {
  const [alone, divided] = [await fullest(1), await fullest(REPLICAS)];
  for (const [index, service] of HOLDERS.entries()) {
    const name = `${service}, the fullest of ${REPLICAS} replicas, share of its cache`;
    yield atMost(0.45, 'one alone', name, divided[index] ?? Number.NaN, alone[index] ?? Number.NaN);
  }
}

async function fullest(replicas: number): Promise<number[]> {
  await using rig = await Rig.open();
  await rig.serve(['judge']);
  const urls: string[] = [];
  for (let replica = 0; replica < replicas; replica++) urls.push(...(await rig.serve([...HOLDERS])));
  await (await Feeder.on(rig)).backfill(walletsNamed('varied', 400), 12, varied);
  const most = async (service: string): Promise<number> => {
    const shares = urls.map((url) => rig.metricAt(url, `shadowright_${service}_cache_used_ratio`));
    return Math.max(...(await Promise.all(shares)).filter(Number.isFinite));
  };
  return await Promise.all(HOLDERS.map(most));
}
