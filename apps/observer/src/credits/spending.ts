import { DAY, startOfDay } from '@shadowright/core';
import type { Spending } from '../streams.ts';
import { billingMonth } from './calendar.ts';

/** The purpose under which credits go that Tatum has counted and we have not. */
export const UNCOUNTED = 'uncounted';

export const NOTHING_SPENT: Spending = { monthFrom: 0, month: {}, dayFrom: 0, day: {}, recent: 0, at: 0 };

/** What is spent as of `now`. Setting the clock back frees no credits. */
export function asOf(spending: Spending, now: number, renewalDay: number): Spending {
  // After a clock that ran far ahead, waiting for it to catch up would put off every renewal.
  if (now <= spending.at && now > spending.at - DAY) return spending;
  const monthFrom = billingMonth(now, renewalDay).from;
  const dayFrom = startOfDay(now);
  return {
    ...spending,
    monthFrom,
    month: spending.at >= monthFrom ? spending.month : {},
    dayFrom,
    day: spending.at >= dayFrom ? spending.day : {},
    recent: spending.recent * Math.exp(Math.min(0, spending.at - now) / DAY),
    at: now,
  };
}

export function withSpent(spending: Spending, purpose: string, credits: number): Spending {
  const add = (sums: Spending['month']): Spending['month'] => ({
    ...sums,
    [purpose]: (sums[purpose] ?? 0) + credits,
  });
  return {
    ...spending,
    month: add(spending.month),
    day: add(spending.day),
    recent: spending.recent + credits,
  };
}

export function total(sums: Spending['month']): number {
  return Object.values(sums).reduce((sum, credits) => sum + credits, 0);
}
