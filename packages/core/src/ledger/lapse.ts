import { z } from 'zod';
import type { Category } from '../action.ts';
import { DAY, timeSchema } from '../primitives.ts';
import type { WalletState } from '../wallet/state.ts';

const WARNING_MS = 7 * DAY;

export const lapseSchema = z.object({ status: z.enum(['fresh', 'lapsing', 'lapsed']), at: timeSchema });
export type Lapse = z.infer<typeof lapseSchema>;

export interface LapseDates {
  warnsAt: number;
  lapsesAt: number;
}

/** How long a licence runs without another hit or a renewal; null if the category is not licensed. */
export function lapseDatesOf({ tally, ledger }: WalletState, category: Category): LapseDates | null {
  const { state, lastHitAt } = tally.standings[category];
  if (state !== 'licensed') return null;
  const lengthMs = Math.round(ledger.policy.rules[category].lapseDays * DAY);
  const lapsesAt = Math.max(lastHitAt ?? 0, ledger.renewedAt) + lengthMs;
  // A licence that runs for a week or less would otherwise begin with its warning.
  return { lapsesAt, warnsAt: lapsesAt - (lengthMs > WARNING_MS ? WARNING_MS : Math.round(lengthMs / 2)) };
}

export function lapseAt({ warnsAt, lapsesAt }: LapseDates, now: number): Lapse {
  return { at: lapsesAt, status: now >= lapsesAt ? 'lapsed' : now >= warnsAt ? 'lapsing' : 'fresh' };
}

export function lapseOf(state: WalletState, category: Category, now: number): Lapse | null {
  const dates = lapseDatesOf(state, category);
  return dates && lapseAt(dates, now);
}
