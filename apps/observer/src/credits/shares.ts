import { PURPOSES, type Purpose } from '../source/purposes.ts';
import type { Spending } from '../streams.ts';

export type Share = (typeof PURPOSES)[Purpose]['share'];
export type Period = 'day' | 'month';

interface Terms {
  /** Its part of the month's credits. */
  part: number;
  /** What others can ask for is limited by the day, so that a loop costs a day of it and not the month. */
  period: Period;
}

/** No share borrows from another, so nothing else can spend what is set aside for checks and dry runs. */
export const SHARES: Record<Share, Terms> = {
  watching: { part: 0.55, period: 'month' },
  history: { part: 0.24, period: 'month' },
  checks: { part: 0.1, period: 'day' },
  'dry runs': { part: 0.1, period: 'day' },
  names: { part: 0.01, period: 'day' },
};

export const LONGEST_MONTH_DAYS = 31;

/** The credits that a share has for a period. */
export function limitOf(share: Share, monthlyCredits: number, period = SHARES[share].period): number {
  return (monthlyCredits * SHARES[share].part) / (period === 'day' ? LONGEST_MONTH_DAYS : 1);
}

export function spentOn(share: Share, spending: Spending, period = SHARES[share].period): number {
  return Object.entries(PURPOSES).reduce(
    (sum, [purpose, terms]) => sum + (terms.share === share ? (spending[period][purpose] ?? 0) : 0),
    0,
  );
}
