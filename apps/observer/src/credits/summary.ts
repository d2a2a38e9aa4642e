import { DAY } from '@shadowright/core';
import type { Credits } from '@shadowright/shared';
import type { Settings } from '../settings.ts';
import { RefusedError } from '../source/errors.ts';
import { MAX_POLL_SIZE } from '../source/source.ts';
import type { Spending } from '../streams.ts';
import type { Budget } from './budget.ts';
import { billingMonth } from './calendar.ts';
import { limitOf, SHARES, type Share, spentOn } from './shares.ts';
import { total } from './spending.ts';

export interface Situation extends Pick<Credits, 'pollDelayMs' | 'stream'> {
  budget: Pick<Budget, 'price' | 'monthlyCredits'>;
  wallets: number;
  /** Between two polls of an idle wallet. */
  idleDelayMs: number;
  problem: Error | undefined;
}

/** The credits as people see them. */
export function summarize(spending: Spending, settings: Settings, situation: Situation): Credits {
  const { budget, wallets, idleDelayMs, pollDelayMs, stream, problem } = situation;
  const used = total(spending.month);
  // Recent spending says little on the first day, but what the idle rounds will cost is certain.
  const planned = (Math.ceil(wallets / MAX_POLL_SIZE) * budget.price * DAY) / idleDelayMs;
  const perDay = Math.round(Math.max(spending.recent, planned));
  const isDry = problem instanceof RefusedError && problem.about === 'credits';
  const left = Math.max(0, settings.TATUM_MONTHLY_CREDITS - used);
  return {
    metered: budget.price > 0,
    budget: settings.TATUM_MONTHLY_CREDITS,
    used,
    usedByPurpose: spending.month,
    usedToday: total(spending.day),
    shares: (Object.keys(SHARES) as Share[]).map((name) => ({
      name,
      period: SHARES[name].period,
      used: spentOn(name, spending),
      budget: Math.floor(limitOf(name, budget.monthlyCredits)),
    })),
    stream,
    renewsAt: billingMonth(spending.at, settings.TATUM_RENEWAL_DAY).renewsAt,
    perDay,
    daysLeft: isDry ? 0 : perDay > 0 ? Math.round((10 * left) / perDay) / 10 : null,
    pollDelayMs,
    problem: problem?.message ?? null,
  };
}
