/** What each kind of request is for. A higher priority is sent first; `share` names the budget it draws on. */
export const PURPOSES = {
  check: { priority: 2, retries: 2, share: 'checks' },
  poll: { priority: 2, retries: 2, share: 'watching' },
  read: { priority: 2, retries: 4, share: 'watching' },
  /** Checks the network and learns the history floor. */
  hello: { priority: 2, retries: 4, share: 'watching' },
  /** Packages' original ids, which other work waits for. */
  lookup: { priority: 2, retries: 4, share: 'watching' },
  /** Tatum's own count of credits. */
  account: { priority: 2, retries: 0, share: 'watching' },
  /** Minutes of the checkpoint stream, where that is paid for. */
  stream: { priority: 2, retries: 0, share: 'watching' },
  name: { priority: 2, retries: 2, share: 'names' },
  'sign-in': { priority: 1, retries: 2, share: 'checks' },
  'dry-run': { priority: 1, retries: 2, share: 'dry runs' },
  backfill: { priority: 0, retries: 4, share: 'history' },
  coin: { priority: 0, retries: 2, share: 'history' },
  scout: { priority: -1, retries: 4, share: 'history' },
} as const;

export type Purpose = keyof typeof PURPOSES;

/** Why a request is made, and who pays for it. */
export interface RequestContext {
  purpose: Purpose;
  /** The wallet whose credits pay for it. */
  wallet?: string | undefined;
  /** Who asked, where several share the wallet's credits. */
  caller?: string | undefined;
  /** The caller can ask for less, so a timeout is a `TooSlowError` and is not tried again as it stands. */
  isDivisible?: boolean;
  signal?: AbortSignal | undefined;
  /** Runs before each attempt is sent, retries too, and may throw to hold a budget of the caller's own. */
  beforeSend?: ((credits: number) => void | Promise<void>) | undefined;
}

/** Counts a request before it is sent. Rejects with `OverBudgetError` if it must not be. */
export type Charge = (context: RequestContext, price?: number) => Promise<void>;
