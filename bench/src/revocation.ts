import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '@nats-io/transport-node';
import { DAY } from '@shadowright/core';
import { ONE_SUI, RECIPIENTS, startGateway } from '@shadowright/sandbox';
import { lessons, seals, startWatching } from '@shadowright/shared';
import { walletsNamed } from './feeder.ts';
import { forEach, Rig, until } from './rig.ts';
import { atMost, percentile, type Row, timed } from './row.ts';

const PAID_PLAN = { requestsPerSecond: 200, credits: 4_000_000 };
const OTHER_TRANSACTIONS_A_SECOND = 1000;
const PROBES = 100;
/** Enough for a licence. */
const STAKES = 12;
/** No multiple of a checkpoint's length, so that probes fall at every point of one. */
const PROBE_EVERY_MS = 290;
const QUIET_MS = 5000;
const QUIET_SHARE_OF_A_CORE = 0.1;
const MEGABYTE = 1e6;

interface Figures {
  p99Ms: number;
  observerMegabytes: number;
}

/** From a surprising transaction on the chain to the revocation at a NATS subscriber, under default settings. */
export async function* measureRevocation(wallets: number): AsyncGenerator<Row> {
  const few = await revoke(PROBES);
  const many = await revoke(wallets);
  const count = `${wallets.toLocaleString('en-US')} wallets`;
  const name = `checkpoint to revocation, ${count}, p99 ms`;
  yield atMost(1, 'the limit', name, many.p99Ms, 3000);
  yield atMost(1.5, `${PROBES} wallets`, name, many.p99Ms, few.p99Ms);
  yield atMost(1, 'the limit', `observer, ${count}, resident MB`, many.observerMegabytes, 300);
}

async function revoke(wallets: number): Promise<Figures> {
  await using rig = await Rig.open();
  const { bus, env } = rig.self;
  const gateway = rig.stack.adopt(
    await startGateway({ limits: PAID_PLAN, otherTransactionsPerSecond: OTHER_TRANSACTIONS_A_SECOND }),
    (open) => open.stop(),
  );
  const { chain } = gateway;
  const probes = Array.from({ length: PROBES }, (_, index) => chain.wallet(`probe ${index}`).address);
  const stakes = Array.from(
    { length: STAKES },
    (_, index) => ({ do: 'stake', amount: ONE_SUI, at: Date.now() - (STAKES - index) * DAY }) as const,
  );
  for (const wallet of probes) chain.script(wallet, stakes);
  await rig.serve(['observer', 'predictor', 'judge', 'permits'], gateway.env);

  const watched = [...probes, ...walletsNamed('idle', wallets - PROBES)];
  await forEach(watched, 64, (wallet) => startWatching(bus, wallet, Date.now()));
  const observer = async (metric: string): Promise<number> => (await rig.metric(metric)).get('observer') ?? 0;
  await until(async () => (await observer('shadowright_observed_wallets{phase="live"}')) >= wallets, 1000);
  await until(async () => (await bus.lastPosition(lessons)) >= PROBES * STAKES, 1000);
  await until(async () => (await bus.lastPosition(seals)) >= wallets + PROBES * STAKES, 1000);
  await untilQuiet(rig);
  if ((await observer('shadowright_stream_live')) !== 1) throw new Error('The stream is not live.');

  const revoked = new EventEmitter();
  const nats = rig.stack.adopt(await connect({ servers: env.NATS_URL }), (open) => open.close());
  nats.subscribe('shadowright.sandbox.permit.>', {
    callback(_, message) {
      if (message.string().includes('permit.revoked')) revoked.emit(message.subject.split('.')[3] ?? '');
    },
  });
  await nats.flush();
  const delays = probes.map(async (wallet, index) => {
    await sleep(index * PROBE_EVERY_MS);
    chain.act(wallet, { do: 'send', to: RECIPIENTS.friend, amount: ONE_SUI });
    return timed(() => once(revoked, wallet, { signal: AbortSignal.timeout(60_000) }));
  });
  const p99Ms = percentile(0.99, await Promise.all(delays));
  return { p99Ms, observerMegabytes: (await observer('process_resident_memory_bytes')) / MEGABYTE };
}

/** Taking the wallets in, and the dry runs for their new licences, are not what is measured. */
async function untilQuiet(rig: Rig): Promise<void> {
  const cpuSeconds = async (): Promise<number> =>
    (await rig.metric('process_cpu_seconds_total')).values().reduce((sum, seconds) => sum + seconds);
  await until(async () => {
    const before = await cpuSeconds();
    await sleep(QUIET_MS);
    const share = (((await cpuSeconds()) - before) * 1000) / QUIET_MS;
    return share < QUIET_SHARE_OF_A_CORE;
  });
}
