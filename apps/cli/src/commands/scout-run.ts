import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeIssues, InputError, plainText } from '@shadowright/core';
import {
  readProcessSettings,
  type ScoutOrder,
  type ScoutRun,
  scoutOrderSchema,
  startScouting,
} from '@shadowright/shared';
import { type ScoutReport, scoutReporter } from '@shadowright/shared/api';
import { environment } from '../environment.ts';
import { Instance, NoInstanceError } from '../instance.ts';
import { runOnce } from '../services.ts';
import { Progress } from '../terminal.ts';
import type { ScoutOptions } from './scout.ts';

const POLL_EVERY_MS = 100;
const MOST_FINDINGS = 10_000;

type Finished = ScoutReport & { run: ScoutRun };

/** Has the running instance scout, or does it in this process if there is none. */
export async function runScout(options: ScoutOptions): Promise<Finished> {
  const order = scoutOrderSchema.safeParse({ budget: options.budget, watch: options.watch });
  if (!order.success) throw new InputError(`--${describeIssues(order.error)}`);
  const instance = new Instance(options);
  try {
    await instance.call('POST', '/v1/scout?limit=0', order.data);
  } catch (error) {
    const namesInstance = options.url || environment(options).SHADOWRIGHT_URL;
    if (error instanceof NoInstanceError && !namesInstance) return scoutAlone(order.data, options);
    throw error;
  }
  return follow((limit) => instance.call('GET', `/v1/scout?limit=${limit}`));
}

/** Its bus is a file of its own, so that the same command resumes a run that was interrupted. */
async function scoutAlone(order: ScoutOrder, options: ScoutOptions): Promise<Finished> {
  if (order.watch) throw new InputError('--watch needs a running instance. Start one with "shadowright up".');
  const env = { ...environment(options), SCOUT_WATCH: undefined, SCOUT_EVERY_DAYS: undefined };
  const { networkDir } = readProcessSettings(env);
  mkdirSync(networkDir, { recursive: true, mode: 0o700 });
  const { bus, stop } = await runOnce(['observer', 'scout'], env, join(networkDir, 'scout.sqlite'));
  try {
    await bus.ask(startScouting, order);
    return await follow(scoutReporter(bus, () => false));
  } finally {
    await stop();
  }
}

async function follow(report: (limit: number) => Promise<ScoutReport>): Promise<Finished> {
  using shown = new Progress();
  for (;;) {
    const { run } = await report(0);
    if (run?.state === 'failed')
      throw new InputError(`The run stopped. ${run.stage} Scout again to resume it.`);
    if (run && run.state !== 'running') return { ...(await report(MOST_FINDINGS)), run };
    if (run) {
      const counts = `${run.judged} of ${run.sampled} senders judged, ${run.creditsUsed} of ${run.creditBudget} credits`;
      shown.update(`${counts}. ${plainText(run.stage)}`);
    }
    await sleep(POLL_EVERY_MS);
  }
}
