import { setTimeout as sleep } from 'node:timers/promises';
import { addBulkWallets, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import { findings, lessons, SERVICE_NAMES, startWatching } from '@shadowright/shared';
import { type Megabytes, memoryRows, peakMemoryDuring } from './peak-memory.ts';
import { forEach, Rig, until } from './rig.ts';
import { atMost, medianTime, type Row, timed } from './row.ts';

const IDLE_MS = 15_000;

interface Figures {
  msPerDecision: number;
  megabytes: Megabytes;
  /** Percent of one core, all services together. */
  idleCpu: number;
  listMs: number;
  forgetMs: number;
}

export async function* measureScale(): AsyncGenerator<Row> {
  const few = await backfill(1000, 6);
  const many = await backfill(10_000, 6, IDLE_MS);
  yield atMost(
    1.3,
    '1,000 wallets',
    'all five services, 10,000 wallets, ms a decision',
    many.msPerDecision,
    few.msPerDecision,
  );
  const short = await backfill(4, 1000);
  const long = await backfill(4, 10_000);
  yield atMost(
    1.3,
    '1,000 each',
    'all five services, 10,000 decisions each, ms a decision',
    long.msPerDecision,
    short.msPerDecision,
  );
  yield* memoryRows(many.megabytes, '10,000 wallets');
  yield* memoryRows(long.megabytes, '10,000 decisions each');
  yield atMost(0.05, 'one core', '10,000 idle wallets, CPU % of all five services', many.idleCpu, 100);
}

export async function* measureManyWallets(): AsyncGenerator<Row> {
  const [few, many] = [await backfill(1000, 3), await backfill(100_000, 3)];
  yield* memoryRows(many.megabytes, '100,000 wallets');
  yield atMost(1, 'the limit', 'list of 100,000 wallets, ms', many.listMs, 250);
  yield atMost(5, '1,000 wallets', 'forgetting one of 100,000 wallets, ms', many.forgetMs, few.forgetMs);
}

/** The whole system, with the sandbox's gateway sharing the cores. */
async function backfill(wallets: number, decisions: number, idleMs = 0): Promise<Figures> {
  await using rig = await Rig.open();
  const { bus } = rig.self;
  const gateway = rig.stack.adopt(await startGateway({ limits: NO_PLAN_LIMITS }), (open) => open.stop());
  // Idle polling is what the free plan's three requests a second would allow.
  await rig.serve([...SERVICE_NAMES], {
    ...gateway.env,
    POLL_IDLE_MS: `${Math.ceil((Math.max(wallets, 10_000) / 20 / 3) * 1000)}`,
  });
  const addresses = addBulkWallets(gateway.chain, { wallets, decisions, everyMs: 20 * 60_000 }).map(
    ({ address }) => address,
  );

  let elapsedMs = 0;
  const megabytes = await peakMemoryDuring(rig, async () => {
    elapsedMs = await timed(async () => {
      await forEach(addresses, 64, (wallet) => startWatching(bus, wallet, Date.now()));
      await until(async () => (await bus.lastPosition(lessons)) >= wallets * decisions, 100);
    });
  });

  const cpuSeconds = async (): Promise<number> =>
    (await rig.metric('process_cpu_seconds_total')).values().reduce((sum, seconds) => sum + seconds);
  // The scout vets each wallet once, at its leisure. They are idle only after that.
  if (idleMs > 0) await until(async () => (await bus.lastPosition(findings)) >= wallets, 500);
  await sleep(idleMs / 3);
  const before = await cpuSeconds();
  await sleep(idleMs);
  const idleCpu = (((await cpuSeconds()) - before) * 1000 * 100) / idleMs;
  const listMs = await medianTime(5, () => rig.call('GET', '/v1/wallets'));
  const forgetMs = await timed(() => rig.call('DELETE', `/v1/wallets/${addresses[0]}?forget=true`));
  return { msPerDecision: elapsedMs / (wallets * decisions), megabytes, idleCpu, listMs, forgetMs };
}
