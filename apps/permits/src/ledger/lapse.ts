import { type Category, DAY } from '@shadowright/core';
import type { Lapse } from '@shadowright/shared/api';
import type { Dossier } from '../dossier.ts';

const WARNING_MS = 7 * DAY;

export interface Term {
  warnsAt: number;
  lapsesAt: number;
}

/** How long a licence runs without another hit or a renewal; null if the category is not licensed. */
export function termOf({ tally, ledger }: Dossier, category: Category): Term | null {
  const { state, lastHitAt } = tally.standings[category];
  if (state !== 'licensed') return null;
  const lengthMs = Math.round(ledger.policy.rules[category].lapseDays * DAY);
  const lapsesAt = Math.max(lastHitAt ?? 0, ledger.renewedAt) + lengthMs;
  // A term of a week or less would otherwise begin with its warning.
  return { lapsesAt, warnsAt: lapsesAt - (lengthMs > WARNING_MS ? WARNING_MS : Math.round(lengthMs / 2)) };
}

export function lapseAt({ warnsAt, lapsesAt }: Term, now: number): Lapse {
  return { at: lapsesAt, status: now >= lapsesAt ? 'lapsed' : now >= warnsAt ? 'lapsing' : 'fresh' };
}
