import { randomUUID } from 'node:crypto';
import { DAY, InputError } from '@shadowright/core';
import {
  SCOUT_RUN_KEY,
  type ScoutOrder,
  type ServiceContext,
  type StoredScoutRun,
  scoutRuns,
  startScouting,
} from '@shadowright/shared';
import PQueue from 'p-queue';
import type { Settings } from '../settings.ts';
import { Run } from './run.ts';

const CHECK_EVERY_MS = 250;

/** Starts runs when asked or when one is due, and carries out the one under way. One replica does this at a time. */
export async function scheduleRuns(
  context: ServiceContext,
  settings: Settings,
  lease: AbortSignal,
): Promise<void> {
  const { bus, clock } = context;
  const queue = new PQueue({ concurrency: 1 });
  let latest = await bus.get(scoutRuns, SCOUT_RUN_KEY);

  const start = (order: ScoutOrder): Promise<StoredScoutRun> =>
    queue.add(async () => {
      latest = await bus.get(scoutRuns, SCOUT_RUN_KEY);
      if (latest?.state === 'running') return joined(latest, order);
      const { budget = settings.SCOUT_BUDGET, watch = settings.SCOUT_WATCH } = order;
      const run = { ...nextRun(latest, budget, clock.now()), watch };
      await bus.put(scoutRuns, SCOUT_RUN_KEY, run);
      latest = run;
      return run;
    });

  const isDue = (): boolean => {
    const days = settings.SCOUT_EVERY_DAYS;
    return days !== undefined && (!latest || clock.now() - latest.startedAt >= days * DAY);
  };

  const advance = async (): Promise<void> => {
    if (isDue()) await start({});
    if (latest?.state !== 'running') return;
    latest = await queue.add(() => bus.get(scoutRuns, SCOUT_RUN_KEY));
    if (latest?.state === 'running') await new Run(context, latest, lease).carryOut();
  };

  bus.answer(startScouting, start, lease);
  bus.every('scout run', CHECK_EVERY_MS, advance, lease);
}

/** An order joins the run under way only if it asks for nothing different. */
function joined(
  run: StoredScoutRun,
  { budget = run.creditBudget, watch = run.watch }: ScoutOrder,
): StoredScoutRun {
  if (budget === run.creditBudget && watch === run.watch) return run;
  throw new InputError(
    `A run is under way, with a budget of ${run.creditBudget} credits and ${run.watch} to watch. Ask without options to follow it to its end.`,
  );
}

/** A run that failed lately is taken up again, so that what it paid for is not lost. */
function nextRun(
  latest: StoredScoutRun | undefined,
  creditBudget: number,
  now: number,
): Omit<StoredScoutRun, 'watch'> {
  if (latest?.state === 'failed' && latest.creditBudget === creditBudget && now - latest.startedAt < DAY) {
    return { ...latest, state: 'running', stage: 'Resuming' };
  }
  return {
    id: randomUUID(),
    state: 'running',
    stage: 'Starting',
    sampled: 0,
    judged: 0,
    creditsUsed: 0,
    creditBudget,
    // Verdicts name their run by this time.
    startedAt: Math.max(now, (latest?.startedAt ?? 0) + 1),
  };
}
