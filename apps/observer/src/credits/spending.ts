import { DAY } from '@shadowright/core';
import type { Spending } from '../streams.ts';
import { billingMonth, startOfDay } from './calendar.ts';

export const NOTHING_SPENT: Spending = { monthFrom: 0, month: {}, dayFrom: 0, day: {}, recent: 0, at: 0 };

/** The book as it stands at `now`. A clock that goes back forgives nothing. */
export function asOf(book: Spending, now: number, renewalDay: number): Spending {
  if (now <= book.at) return book;
  const monthFrom = billingMonth(now, renewalDay).from;
  const dayFrom = startOfDay(now);
  return {
    monthFrom,
    month: book.at >= monthFrom ? book.month : {},
    dayFrom,
    day: book.at >= dayFrom ? book.day : {},
    recent: book.recent * Math.exp((book.at - now) / DAY),
    at: now,
  };
}

export function withSpent(book: Spending, purpose: string, credits: number): Spending {
  const add = (sums: Spending['month']): Spending['month'] => ({
    ...sums,
    [purpose]: (sums[purpose] ?? 0) + credits,
  });
  return { ...book, month: add(book.month), day: add(book.day), recent: book.recent + credits };
}

export function total(sums: Spending['month']): number {
  return Object.values(sums).reduce((sum, credits) => sum + credits, 0);
}
