import { PURPOSES, type Purpose } from '../source/purposes.ts';
import type { Spending } from '../streams.ts';

export type Share = (typeof PURPOSES)[Purpose]['share'];

interface Terms {
  /** Its part of the month's credits. */
  part: number;
  /** What others can ask for is rationed by the day, so that a loop costs a day of it and not the month. */
  period: 'day' | 'month';
  /** How much of one period's limit a single wallet may take. */
  perWallet: number;
}

/** No share borrows from another, which is what keeps the reserve for checks and dry runs. */
export const SHARES: Record<Share, Terms> = {
  watching: { part: 0.55, period: 'month', perWallet: 1 },
  history: { part: 0.24, period: 'month', perWallet: 0.1 },
  checks: { part: 0.1, period: 'day', perWallet: 0.5 },
  'dry runs': { part: 0.1, period: 'day', perWallet: 0.25 },
  names: { part: 0.01, period: 'day', perWallet: 1 },
};

const LONGEST_MONTH_DAYS = 31;

/** The credits that a share has for one of its periods. */
export function limitOf(share: Share, monthlyCredits: number): number {
  const { part, period } = SHARES[share];
  return (monthlyCredits * part) / (period === 'day' ? LONGEST_MONTH_DAYS : 1);
}

export function describeLimit(share: Share, credits: number): string {
  return `${Math.floor(credits)} credits a ${SHARES[share].period} for ${share}`;
}

export function spentOn(share: Share, spending: Spending): number {
  const sums = spending[SHARES[share].period];
  return Object.entries(PURPOSES).reduce(
    (sum, [purpose, terms]) => sum + (terms.share === share ? (sums[purpose] ?? 0) : 0),
    0,
  );
}
