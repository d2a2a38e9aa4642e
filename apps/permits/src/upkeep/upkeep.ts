import { setImmediate } from 'node:timers/promises';
import { lapseAt, messageOf } from '@shadowright/core';
import { type ChoreUpkeepNeeds, keepUpChores } from '../chores/upkeep.ts';
import { type DryRunNeeds, dryRunIfDue, nextDryRunAt } from '../dry-runs/dry-run.ts';
import { tidyGrants } from '../grants/held.ts';
import type { Needs } from '../parts.ts';
import { type Summary, summaries } from '../streams.ts';
import { LESSONS_CONSUMER } from '../wallets/follow.ts';
import { fingerprint } from '../wallets/summary.ts';
import { Schedule } from './schedule.ts';
import { storeTimedEvents } from './timed-events.ts';

const SWEEP_MS = 500;
const RETRY_MS = 30_000;
/** Most of a visit is spent waiting for the gateway, and many chores fall due in the same minute. */
const WALLETS_AT_ONCE = 8;

type UpkeepNeeds = ChoreUpkeepNeeds & DryRunNeeds & Needs<'directory' | 'log' | 'policyFile' | 'wallets'>;

/** The work that time brings, and no message does: lapses, chores, dry runs, and a changed policy file. Each replica does its share. */
export function startUpkeep(needs: UpkeepNeeds): void {
  const { bus, clock, directory, log } = needs;
  const schedule = new Schedule(directory.index, bus.shareOf(LESSONS_CONSUMER));
  let workers = 0;

  const visit = async (wallet: string): Promise<number> => {
    try {
      const summary = await bus.get(summaries, wallet);
      return summary ? await doUpkeep(needs, summary) : Number.POSITIVE_INFINITY;
    } catch (error) {
      if (!bus.signal.aborted) log.warn({ wallet }, `Upkeep will try again: ${messageOf(error)}`);
      return clock.now() + RETRY_MS;
    }
  };
  // Workers pull wallets, since a queue would hold a task for each of them after a restart.
  const work = async (): Promise<void> => {
    workers += 1;
    try {
      for (const wallet of schedule.take()) {
        if (bus.signal.aborted) break;
        schedule.finish(wallet, await visit(wallet));
        // On the embedded bus a look-up never waits, and a long run of them would keep requests out.
        await setImmediate();
      }
    } finally {
      workers -= 1;
    }
  };
  const sweep = async (): Promise<void> => {
    await schedule.advanceTo(clock.now());
    for (let idle = WALLETS_AT_ONCE - workers; idle > 0; idle--)
      work().catch((error) => log.warn(messageOf(error)));
  };
  bus.every('permits-sweep', SWEEP_MS, sweep);
}

/** Does what is due for one wallet, and says when something next will be. */
async function doUpkeep(needs: UpkeepNeeds, summary: Summary): Promise<number> {
  const { wallets, clock, directory, policyFile } = needs;
  const { wallet, licences } = summary;
  if (summary.policyFile !== fingerprint(policyFile.documentsFor(wallet))) await wallets.update(wallet);
  const lapses = licences.flatMap(({ lapse }) => lapse ?? []);
  const nextTidy = summary.hasLiveGrants
    ? await tidyGrants(needs, await wallets.open(wallet))
    : Number.POSITIVE_INFINITY;
  const nextForChores = await keepUpChores(needs, summary);
  if (lapses.length === 0) return Math.min(nextTidy, nextForChores);

  const now = clock.now();
  if (lapses.some((lapse) => lapseAt(lapse, now).status !== lapse.announced))
    await storeTimedEvents(needs, await wallets.open(wallet));
  const turningPoints = lapses
    .flatMap(({ warnsAt, lapsesAt }) => [warnsAt, lapsesAt])
    .filter((at) => at > now);
  const nextDryRun = directory.watches.has(wallet)
    ? ((await nextDryRunAt(needs, summary)) ?? (await dryRunIfDue(needs, await wallets.open(wallet))))
    : Number.POSITIVE_INFINITY;
  return Math.min(nextTidy, nextForChores, nextDryRun, ...turningPoints);
}
