export type RateWindow = { periodMs: number } | { months: number };

export interface RateLimit {
  limit: bigint;
  window: RateWindow;
  /** When the first spend was made. Every window is counted from it. */
  anchor: number | null;
  /** The window that `spent` belongs to. */
  index: number;
  spent: bigint;
}

/** What a `0x2::allowance::Allowance` holds. */
export interface AllowanceState {
  name: string;
  funder: string;
  spender: string;
  lifetimeCap: bigint | null;
  start: number | null;
  expiry: number | null;
  rateLimit: RateLimit | null;
  spent: bigint;
}

/** The rate limit with one more spend in it, whether or not that fits. */
export function charged(rateLimit: RateLimit, amount: bigint, now: number): RateLimit {
  const anchor = rateLimit.anchor ?? now;
  const index = Math.max(rateLimit.index, windowAt(rateLimit.window, anchor, now));
  return { ...rateLimit, anchor, index, spent: amount + (index === rateLimit.index ? rateLimit.spent : 0n) };
}

function windowAt(window: RateWindow, anchor: number, now: number): number {
  if ('periodMs' in window) return Math.floor((now - anchor) / window.periodMs);
  const [first, today] = [new Date(anchor), new Date(now)];
  const [year, month] = [today.getUTCFullYear(), today.getUTCMonth()];
  const months = 12 * (year - first.getUTCFullYear()) + month - first.getUTCMonth();
  // A month that is too short for the first spend's day renews on its last.
  const renewsOn = Math.min(first.getUTCDate(), new Date(Date.UTC(year, month + 1, 0)).getUTCDate());
  return Math.floor((months - Number(today.getUTCDate() < renewsOn)) / window.months);
}

/** The fields as GraphQL's `contents.json` spells them. */
export function allowanceJson(state: AllowanceState): object {
  const text = (value: bigint | number | null): string | null => value?.toString() ?? null;
  const { rateLimit } = state;
  return {
    settings: {
      funder: state.funder,
      spender: state.spender,
      app: null,
      lifetime_cap: text(state.lifetimeCap),
      start_timestamp_ms: text(state.start),
      expiration_timestamp_ms: text(state.expiry),
      rate_limit: rateLimit && {
        '@variant': 'Windowed',
        limit: text(rateLimit.limit),
        spent: text(rateLimit.spent),
        anchor_ms: text(rateLimit.anchor),
        index: text(rateLimit.index),
        window:
          'periodMs' in rateLimit.window
            ? { '@variant': 'PeriodicMs', pos0: text(rateLimit.window.periodMs) }
            : { '@variant': 'CalendarMonths', pos0: rateLimit.window.months },
      },
      name: state.name,
    },
    current_spend: text(state.spent),
  };
}
