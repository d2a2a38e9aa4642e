import { messageOf } from '@shadowright/core';
import type { Summary } from '@shadowright/shared';
import pLimit from 'p-limit';
import { dryRunIfDue } from './dry-run.ts';
import { lapseAt } from './ledger/lapse.ts';
import { owedLapse } from './ledger/owed.ts';
import type { Permits } from './permits.ts';
import { fingerprint } from './summary.ts';

const SWEEP_MS = 500;
const RETRY_MS = 30_000;
const WALLETS_AT_ONCE = 4;

/** When a wallet next needs a look, unless its summary changes first. */
interface Appointment {
  version: number;
  at: number;
}

/** The work that time brings, and no message does: lapses, dry runs, and a changed policy file. One replica does it. */
export function startUpkeep(permits: Permits): void {
  const { bus, clock, directory, log } = permits;
  bus.whileLeased('permits-upkeep', async (lease) => {
    const appointments = new Map<string, Appointment>();
    const busy = new Set<string>();
    const limit = pLimit(WALLETS_AT_ONCE);
    let quiet = { revision: -1, until: 0 };

    const attend = async (wallet: string): Promise<void> => {
      const summary = directory.summaries.get(wallet);
      if (!summary || lease.aborted) return;
      const at = await lookAfter(permits, summary).catch((error) => {
        if (!lease.aborted) log.warn({ wallet }, `Upkeep will try again: ${messageOf(error)}`);
        return clock.now() + RETRY_MS;
      });
      appointments.set(wallet, { version: summary.version, at });
      busy.delete(wallet);
      quiet.until = 0;
    };
    const sweep = async (): Promise<void> => {
      const now = clock.now();
      if (quiet.revision === directory.revision && quiet.until > now) return;
      quiet = { revision: directory.revision, until: Number.POSITIVE_INFINITY };
      for (const [wallet, summary] of directory.summaries) {
        const appointment = appointments.get(wallet);
        if (appointment?.version === summary.version && appointment.at > now) {
          quiet.until = Math.min(quiet.until, appointment.at);
          continue;
        }
        if (busy.has(wallet) || directory.progress.get(wallet)?.phase === 'backfilling') continue;
        busy.add(wallet);
        void limit(attend, wallet);
      }
    };
    bus.every('permits-sweep', SWEEP_MS, sweep, lease);
  });
}

/** Does what is due for one wallet, and says when something next will be. */
async function lookAfter(permits: Permits, summary: Summary): Promise<number> {
  const { books, clock, directory, policyFile } = permits;
  const { wallet, licences } = summary;
  if (summary.policyFile !== fingerprint(policyFile.documentsFor(wallet))) await books.update(wallet);
  const terms = licences.flatMap(({ lapse }) => lapse ?? []);
  if (terms.length === 0) return Number.POSITIVE_INFINITY;

  const book = await books.open(wallet);
  const now = clock.now();
  if (terms.some((term) => lapseAt(term, now).status !== term.announced)) {
    while (await book.write((dossier) => owedLapse(dossier, clock.now())));
  }
  const turningPoints = terms
    .flatMap(({ warnsAt, lapsesAt }) => [warnsAt, lapsesAt])
    .filter((at) => at > now);
  const nextDryRun = directory.watches.has(wallet) ? await dryRunIfDue(permits, book) : now + RETRY_MS;
  return Math.min(nextDryRun, ...turningPoints);
}
