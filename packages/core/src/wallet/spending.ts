import { z } from 'zod';
import { coinAmountSchema } from '../activity.ts';
import { amountOf } from '../amounts.ts';
import type { Memory } from '../memory.ts';
import { DAY } from '../primitives.ts';

/** A coin's spends within this long of the first are kept as one, at the time of the last. That keeps the list short. */
const MERGE_MS = 10 * 60_000;

/** What left the wallet in the day up to its latest decision, by the owner or an agent. Oldest first. */
export const spendingSchema = z.array(coinAmountSchema.extend({ from: z.int(), at: z.int() }));
export type Spending = z.infer<typeof spendingSchema>;

/** Adds a memory in place. */
export function noteSpending(spending: Spending, { footprint, at }: Memory): void {
  while (spending[0] && spending[0].at <= at - DAY) spending.shift();
  for (const { coin, amount } of footprint.spent) {
    const last = spending.findLast((spend) => spend.coin === coin);
    if (last && at - last.from < MERGE_MS) Object.assign(last, { amount: last.amount + amount, at });
    else spending.push({ coin, amount, from: at, at });
  }
}

export function spentInLastDay(spending: Spending, coin: string, now: number): bigint {
  return amountOf(
    spending.filter(({ at }) => at > now - DAY),
    coin,
  );
}
