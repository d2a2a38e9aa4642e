import { DAY } from '@shadowright/core';
import type { Credits } from '@shadowright/shared';
import { MAX_LISTINGS } from '../gateway/operation.ts';
import type { Settings } from '../settings.ts';
import type { Spending } from '../streams.ts';
import { billingMonth } from './calendar.ts';
import { total } from './spending.ts';

export interface Situation {
  creditsPerRequest: number;
  wallets: number;
  delayMs: number;
  problem: Error | undefined;
}

/** The credits as people see them. */
export function statementOf(
  book: Spending,
  settings: Settings,
  { creditsPerRequest, wallets, delayMs, problem }: Situation,
): Credits {
  const budget = settings.TATUM_MONTHLY_CREDITS;
  const used = total(book.month);
  // The book knows little on the first day, but what the idle rounds will cost is certain.
  const planned = (Math.ceil(wallets / MAX_LISTINGS) * creditsPerRequest * DAY) / delayMs;
  const perDay = Math.round(Math.max(book.recent, planned));
  return {
    metered: creditsPerRequest > 0,
    budget,
    used,
    usedByPurpose: book.month,
    renewsAt: billingMonth(book.at, settings.TATUM_RENEWAL_DAY).renewsAt,
    perDay,
    daysLeft: perDay > 0 ? Math.round((10 * Math.max(0, budget - used)) / perDay) / 10 : null,
    pollDelayMs: delayMs,
    problem: problem?.message ?? null,
  };
}
