import {
  ADVISED_GAS,
  type AllowanceLimits,
  DAY,
  describeDuration,
  HOUR,
  type KnownAllowance,
  type Ledger,
  liveAllowances,
  type Reason,
  type Shortage,
  SUI,
  unsignedLimits,
  whyRevoke,
} from '@shadowright/core';
import type { AllowanceOffer, AllowanceView } from '@shadowright/shared/api';
import { amountView, type CoinNames } from '../views/views.ts';

export function limitsView(
  coins: CoinNames,
  { spender, coin, perPeriod, periodMs, lifetimeCap, expiresAt }: AllowanceLimits,
  timeZone = 'UTC',
): Omit<AllowanceOffer, 'transaction' | 'topUp'> {
  const each = amountView(coins, { coin, amount: perPeriod });
  const all = amountView(coins, { coin, amount: lifetimeCap });
  // Rounded down, so that the sentence never claims a tighter limit than Sui has.
  const period = describeDuration(periodMs - (periodMs % (periodMs < 2 * DAY ? HOUR : DAY)));
  const until = new Date(expiresAt).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone });
  return {
    spender,
    rateLimit: { amount: each, periodMs },
    lifetimeCap: all,
    expiresAt,
    enforcement:
      `Sui enforces how much and until when (at most ${each.text} every ${period}, and ${all.text} ` +
      `in all, until ${until}); only Shadowright checks to whom it goes and for what.`,
  };
}

function warningOf(coins: CoinNames, { coin, perPeriod, spender }: KnownAllowance, code: Shortage): Reason {
  const text = (of: string, amount: bigint): string => amountView(coins, { coin: of, amount }).text;
  const message =
    code === 'low-balance'
      ? `Your address balance may not cover the next round, of up to ${text(coin, perPeriod)}. Top it up.`
      : `The agent is short of gas. Send about ${text(SUI, ADVISED_GAS)} to ${spender}.`;
  return { code, message };
}

/** Those that wait for a signature, and then every one that is live. */
export function allowanceViews(coins: CoinNames, ledger: Ledger, now: number): AllowanceView[] {
  const viewOf = (chore: string, limits: AllowanceLimits, spent: bigint) => ({
    ...limitsView(coins, limits, ledger.handOvers[chore]?.terms.timeZone),
    chore,
    spent: amountView(coins, { coin: limits.coin, amount: spent }),
  });
  const unsigned = Object.keys(ledger.handOvers).flatMap((chore): AllowanceView[] => {
    const limits = unsignedLimits(ledger, chore, now);
    return limits ? [{ ...viewOf(chore, limits, 0n), id: null, state: 'unsigned', warnings: [] }] : [];
  });
  const live = liveAllowances(ledger, now).map((allowance): AllowanceView => {
    const { id, chore, spent, shortages } = allowance;
    const unwanted = whyRevoke(ledger, allowance, now);
    const warnings = unwanted ? [unwanted] : shortages.map((code) => warningOf(coins, allowance, code));
    return { ...viewOf(chore, allowance, spent), id, state: unwanted ? 'unwanted' : 'live', warnings };
  });
  return [...unsigned, ...live];
}
