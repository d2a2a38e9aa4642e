import { DAY } from '@shadowright/core';
import type { Spending } from '../streams.ts';
import { billingMonth, startOfDay } from './calendar.ts';

export const NOTHING_SPENT: Spending = { monthFrom: 0, month: {}, dayFrom: 0, day: {}, recent: 0, at: 0 };

/** What is spent as of `now`. Setting the clock back frees no credits. */
export function asOf(spending: Spending, now: number, renewalDay: number): Spending {
  if (now <= spending.at) return spending;
  const monthFrom = billingMonth(now, renewalDay).from;
  const dayFrom = startOfDay(now);
  return {
    monthFrom,
    month: spending.at >= monthFrom ? spending.month : {},
    dayFrom,
    day: spending.at >= dayFrom ? spending.day : {},
    recent: spending.recent * Math.exp((spending.at - now) / DAY),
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
