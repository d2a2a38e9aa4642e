import { DAY } from '@shadowright/core';
import type { Credits } from '@shadowright/shared';
import type { Settings } from '../settings.ts';
import { MAX_POLL_SIZE } from '../source/source.ts';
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
export function summarize(
  spending: Spending,
  settings: Settings,
  { creditsPerRequest, wallets, delayMs, problem }: Situation,
): Credits {
  const budget = settings.TATUM_MONTHLY_CREDITS;
  const used = total(spending.month);
  // Recent spending says little on the first day, but what the idle rounds will cost is certain.
  const planned = (Math.ceil(wallets / MAX_POLL_SIZE) * creditsPerRequest * DAY) / delayMs;
  const perDay = Math.round(Math.max(spending.recent, planned));
  return {
    metered: creditsPerRequest > 0,
    budget,
    used,
    usedByPurpose: spending.month,
    renewsAt: billingMonth(spending.at, settings.TATUM_RENEWAL_DAY).renewsAt,
    perDay,
    daysLeft: perDay > 0 ? Math.round((10 * Math.max(0, budget - used)) / perDay) / 10 : null,
    pollDelayMs: delayMs,
    problem: problem?.message ?? null,
  };
}
