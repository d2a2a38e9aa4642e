import { setTimeout as sleep } from 'node:timers/promises';
import { addBulkWallets, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import { findings, lessons, SERVICE_NAMES, startWatching } from '@shadowright/shared';
import { forEach, Rig, until } from './rig.ts';
import { atMost, type Row, timed } from './row.ts';

const IDLE_MS = 15_000;
const MEGABYTE = 1e6;

interface Figures {
  msPerDecision: number;
  /** The most that each service held at any look. */
  megabytes: Map<string, number>;
  /** Percent of one core, all services together. */
  idleCpu: number;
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
  for (const service of SERVICE_NAMES) {
    const most = Math.max(...[many, long].map(({ megabytes }) => megabytes.get(service) ?? Number.NaN));
    yield atMost(1, 'the limit', `${service}, most resident MB`, most, 300);
  }
  yield atMost(0.05, 'one core', '10,000 idle wallets, CPU % of all five services', many.idleCpu, 100);
}

export async function* measureManyWallets(): AsyncGenerator<Row> {
  const { megabytes } = await backfill(100_000, 3);
  for (const [service, most] of megabytes) {
    yield atMost(1, 'the limit', `${service}, most resident MB, 100,000 wallets`, most, 300);
  }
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

  const megabytes = new Map<string, number>();
  const weigh = async (): Promise<void> => {
    for (const [service, bytes] of await rig.metric('process_resident_memory_bytes')) {
      megabytes.set(service, Math.max(bytes / MEGABYTE, megabytes.get(service) ?? 0));
    }
  };
  const weighing = new AbortController();
  bus.every('weighing', 5000, weigh, weighing.signal);
  const elapsedMs = await timed(async () => {
    await forEach(addresses, 64, (wallet) => startWatching(bus, wallet, Date.now()));
    await until(async () => (await bus.lastPosition(lessons)) >= wallets * decisions, 100);
  });
  weighing.abort();
  await weigh();

  const cpuSeconds = async (): Promise<number> =>
    (await rig.metric('process_cpu_seconds_total')).values().reduce((sum, seconds) => sum + seconds);
  // The scout vets each wallet once, at its leisure. They are idle only after that.
  if (idleMs > 0) await until(async () => (await bus.lastPosition(findings)) >= wallets, 500);
  await sleep(idleMs / 3);
  const before = await cpuSeconds();
  await sleep(idleMs);
  const idleCpu = (((await cpuSeconds()) - before) * 1000 * 100) / idleMs;
  return { msPerDecision: elapsedMs / (wallets * decisions), megabytes, idleCpu };
}
