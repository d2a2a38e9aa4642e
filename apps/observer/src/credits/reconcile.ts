import { DAY, HOUR, messageOf } from '@shadowright/core';
import type { ServiceContext } from '@shadowright/shared';
import { fetchUsageSince } from '../gateway/account.ts';
import type { Gateway } from '../gateway/gateway.ts';
import type { Spending } from '../streams.ts';
import type { Budget } from './budget.ts';
import type { CreditMeter } from './meter.ts';
import { total, UNCOUNTED } from './spending.ts';

/** Fewer requests than this say too little about their price. */
const FEWEST_REQUESTS = 50;
const CHECK_EVERY_MS = 60_000;

/**
 * Spending, set against Tatum's count for the month. What we have not counted is added, and nothing is ever taken off.
 * Other uses of the key also make requests look dear, but only for a day, so a price counts once it is seen twice.
 */
export function reconciled(spending: Spending, tatumsCount: number, price: number): Spending {
  const uncounted = Math.max(0, tatumsCount - total(spending.month));
  const month =
    uncounted > 0
      ? { ...spending.month, [UNCOUNTED]: (spending.month[UNCOUNTED] ?? 0) + uncounted }
      : spending.month;
  const before = spending.reconciled;
  const since = before && before.at >= spending.monthFrom ? before : undefined;
  const requests = since ? (total(spending.month) - since.ours) / price : 0;
  const measured =
    since && requests >= FEWEST_REQUESTS ? Math.round((tatumsCount - since.theirs) / requests) : undefined;
  const prices =
    measured === undefined
      ? { measured: before?.measured ?? 0, price: before?.price ?? 0 }
      : { measured, price: Math.min(measured, since?.measured ?? 0) };
  return {
    ...spending,
    month,
    reconciled: { at: spending.at, ours: total(month), theirs: tatumsCount, ...prices },
  };
}

/** Asks Tatum once a day what the key has spent. Not in the first minute, which is as long as most commands run. */
export function reconcileDaily(
  { bus, clock, log }: ServiceContext,
  { gateway, meter, budget }: { gateway: Gateway; meter: CreditMeter; budget: Budget },
  lease: AbortSignal,
): void {
  const startedAt = clock.now();
  let failedAt = Number.NEGATIVE_INFINITY;
  const isWithin = (ms: number, at = Number.NEGATIVE_INFINITY): boolean => Math.abs(clock.now() - at) < ms;

  async function reconcile(): Promise<void> {
    const { monthFrom, reconciled: last } = meter.spending;
    if (isWithin(CHECK_EVERY_MS, startedAt) || isWithin(DAY, last?.at) || isWithin(HOUR, failedAt)) return;
    try {
      const count = await fetchUsageSince(gateway, monthFrom);
      const { price } = budget;
      await meter.correct((spending) =>
        spending.monthFrom === monthFrom ? reconciled(spending, count, price) : spending,
      );
      if (budget.price > price)
        log.warn(
          `By Tatum's count a request costs ${budget.price} credits. Set TATUM_CREDITS_PER_REQUEST to that.`,
        );
    } catch (error) {
      failedAt = clock.now();
      if (!lease.aborted) log.warn(`Tatum's count of credits could not be read: ${messageOf(error)}`);
    }
  }
  if (budget.price > 0) bus.every('reconcile credits', CHECK_EVERY_MS, reconcile, lease);
}
