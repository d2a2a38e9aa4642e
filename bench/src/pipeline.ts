import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { anAction, anActivity } from '@shadowright/core/testing';
import { decisions, lessons, permitEvents, seals } from '@shadowright/shared';
import { startScript } from '../../tests/support/processes.ts';
import { choreWithSurprises, Feeder, walletsNamed } from './feeder.ts';
import { Rig, until } from './rig.ts';
import { atLeast, atMost, percentile, type Row, timed } from './row.ts';

const WALLETS = 1000;
const DECISIONS = 30;
const PROBES = 300;
/** Enough hits for a licence. The decision after them is the surprise. */
const PROBE_HITS = 10;
const STAKE = anActivity(anAction('stake'));
const STAGES = ['predictor', 'judge', 'permits'] as const;

interface Figures {
  perSecond: number;
  quietMs: number;
  busyMs: number;
}

export async function* measurePipeline(): AsyncGenerator<Row> {
  const relay = await drive(async (rig) => {
    for (const topic of [decisions, lessons, seals, permitEvents])
      await rig.self.bus.lastPosition<unknown>(topic);
    const script = join(import.meta.dirname, 'relay.ts');
    for (const stage of STAGES)
      await rig.own(startScript(script, [stage, `${PROBE_HITS + 1}`], rig.self.env));
  });
  const services = await drive((rig) => rig.serve([...STAGES]));
  const bare = 'a bare relay';
  yield atLeast(0.25, bare, 'decisions a second, 1,000 wallets', services.perSecond, relay.perSecond);
  yield atMost(5, bare, 'decision to revocation, p99 ms', services.quietMs, relay.quietMs);
  yield atMost(5, bare, 'decision to revocation during a backfill, p99 ms', services.busyMs, relay.busyMs);
}

async function drive(start: (rig: Rig) => Promise<unknown>): Promise<Figures> {
  await using rig = await Rig.open();
  await start(rig);
  const feeder = await Feeder.on(rig);
  const [quiet, busy] = [walletsNamed('quiet', PROBES), walletsNamed('busy', PROBES)];
  const probe = async (wallets: string[]): Promise<number> => {
    const samples: number[] = [];
    for (const wallet of wallets) {
      samples.push(await feeder.surprise(wallet, PROBE_HITS + 1));
      await sleep(5);
    }
    return percentile(0.99, samples);
  };

  // This also warms the processes up.
  await feeder.backfill([...quiet, ...busy], PROBE_HITS, () => STAKE);
  await untilIdle(rig);
  const quietMs = await probe(quiet);

  const elapsedMs = await timed(async () => {
    await feeder.backfill(walletsNamed('wallet', WALLETS), DECISIONS, choreWithSurprises);
    await untilIdle(rig);
  });

  const probed = new AbortController();
  const load = feeder.backfill(walletsNamed('load', WALLETS), 300, choreWithSurprises, {
    signal: probed.signal,
  });
  const busyMs = await probe(busy);
  probed.abort();
  await load;
  return { perSecond: (WALLETS * DECISIONS * 1000) / elapsedMs, quietMs, busyMs };
}

/** A lesson counts once permits has folded it too. */
async function untilIdle(rig: Rig): Promise<void> {
  await until(async () => {
    const backlog = await rig.metric('shadowright_consumer_backlog{consumer="permits-lessons"}');
    return (backlog.get('permits') ?? 0) === 0;
  }, 100);
}
