import { decideOnTime, lapseAt, messageOf } from '@shadowright/core';
import PQueue from 'p-queue';
import { type ChoreUpkeepNeeds, keepUpChores } from '../chores/upkeep.ts';
import { type DryRunNeeds, dryRunIfDue } from '../dry-runs/dry-run.ts';
import { tidyGrants } from '../grants/held.ts';
import type { Needs } from '../parts.ts';
import type { Summary } from '../streams.ts';
import { fingerprint } from '../wallets/summary.ts';

const SWEEP_MS = 500;
const RETRY_MS = 30_000;
const WALLETS_AT_ONCE = 4;

type UpkeepNeeds = ChoreUpkeepNeeds & DryRunNeeds & Needs<'directory' | 'log' | 'policyFile' | 'wallets'>;

/** When a wallet is next due for upkeep, unless its summary changes first. */
interface NextUpkeep {
  version: number;
  at: number;
}

/** The work that time brings, and no message does: lapses, chores, dry runs, and a changed policy file. One replica does it. */
export function startUpkeep(needs: UpkeepNeeds): void {
  const { bus, clock, directory, log } = needs;
  bus.whileLeased('permits-upkeep', async (lease) => {
    const schedule = new Map<string, NextUpkeep>();
    const busy = new Set<string>();
    const queue = new PQueue({ concurrency: WALLETS_AT_ONCE });
    let quiet = { revision: -1, until: 0 };

    const visit = async (wallet: string): Promise<void> => {
      const summary = directory.summaries.get(wallet);
      if (!summary || lease.aborted) return;
      const at = await doUpkeep(needs, summary).catch((error) => {
        if (!lease.aborted) log.warn({ wallet }, `Upkeep will try again: ${messageOf(error)}`);
        return clock.now() + RETRY_MS;
      });
      schedule.set(wallet, { version: summary.version, at });
      busy.delete(wallet);
      quiet.until = 0;
    };
    const sweep = async (): Promise<void> => {
      const now = clock.now();
      if (quiet.revision === directory.revision && quiet.until > now) return;
      quiet = { revision: directory.revision, until: Number.POSITIVE_INFINITY };
      for (const [wallet, summary] of directory.summaries) {
        const next = schedule.get(wallet);
        if (next?.version === summary.version && next.at > now) {
          quiet.until = Math.min(quiet.until, next.at);
          continue;
        }
        if (busy.has(wallet) || directory.progress.get(wallet)?.phase === 'backfilling') continue;
        busy.add(wallet);
        void queue.add(() => visit(wallet));
      }
    };
    bus.every('permits-sweep', SWEEP_MS, sweep, lease);
  });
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

  const opened = await wallets.open(wallet);
  const now = clock.now();
  if (lapses.some((lapse) => lapseAt(lapse, now).status !== lapse.announced)) {
    while (await opened.write((state) => decideOnTime(state, clock.now())));
  }
  const turningPoints = lapses
    .flatMap(({ warnsAt, lapsesAt }) => [warnsAt, lapsesAt])
    .filter((at) => at > now);
  const nextDryRun = directory.watches.has(wallet) ? await dryRunIfDue(needs, opened) : now + RETRY_MS;
  return Math.min(nextTidy, nextForChores, nextDryRun, ...turningPoints);
}
