import { setTimeout as sleep } from 'node:timers/promises';
import { billingMonth } from '../../credits/calendar.ts';
import { fetchPlan, fetchUsageSince } from '../../gateway/account.ts';
import type { Gateway } from '../../gateway/gateway.ts';
import type { Settings } from '../../settings.ts';
import type { Outcome } from './trials.ts';

/** Tatum's count may trail the requests, so it is read until it stands still. */
const SETTLE_WAITS_MS = [0, 1000, 10_000, 30_000];

/** Reads Tatum's count now. The function that it gives reads what was counted since, without the readings themselves. */
export async function startCounting(gateway: Gateway, settings: Settings): Promise<() => Promise<number>> {
  const { from } = billingMonth(Date.now(), settings.TATUM_RENEWAL_DAY);
  const before = await fetchUsageSince(gateway, from);
  return async () => {
    let counted = 0;
    for (const [readings, waitMs] of SETTLE_WAITS_MS.entries()) {
      await sleep(waitMs);
      const latest = (await fetchUsageSince(gateway, from)) - before - (readings + 1);
      if (latest > 0 && latest <= counted) break;
      counted = Math.max(counted, latest);
    }
    return counted;
  };
}

export function judgePrice(
  credits: number,
  requests: number,
  { TATUM_CREDITS_PER_REQUEST: setting }: Settings,
): Outcome {
  if (credits === 0)
    return {
      ok: false,
      detail:
        "Tatum's count has not moved, so the price is still unknown. Compare it tomorrow with `shadowright doctor`.",
    };
  const price = Math.max(1, Math.round(credits / requests));
  const count = `Tatum counted ${credits} credits for ${requests} requests, aliased ones among them`;
  if (price === setting) return { ok: true, detail: `${count}: ${price} each, as set.` };
  return {
    ok: price < setting,
    detail: `${count}. If nothing else used the key meanwhile, set TATUM_CREDITS_PER_REQUEST=${price}.`,
  };
}

export async function judgePlan(gateway: Gateway, settings: Settings): Promise<Outcome> {
  const { creditLimit, rolloverDay } = await fetchPlan(gateway);
  const renewalDay = Math.min(rolloverDay, 28);
  const changes = [
    ...(creditLimit < settings.TATUM_MONTHLY_CREDITS ? [`TATUM_MONTHLY_CREDITS=${creditLimit}`] : []),
    ...(renewalDay === settings.TATUM_RENEWAL_DAY ? [] : [`TATUM_RENEWAL_DAY=${renewalDay}`]),
  ];
  const plan = `It has ${creditLimit} credits, which renew on day ${rolloverDay} of the month.`;
  return {
    ok: changes.length === 0,
    detail: changes.length === 0 ? plan : `${plan} Set ${changes.join(' and ')}.`,
  };
}
