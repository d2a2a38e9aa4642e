import { DAY } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';

export interface RelayerLimits {
  /** Weighted points, for the delegate key. */
  perMinute: number;
  /** Weighted points, for the account. */
  perHour: number;
  /** Listings have a budget of their own. */
  readsPerMinute: number;
  quotaBytes: number;
  /** The longest text of one memory. */
  textBytes: number;
}

export interface RelayerDelays {
  /** From accepting a write to `done`. */
  writeMs: number;
  /** Each job takes up to this much longer, so that jobs finish out of order. */
  writeJitterMs: number;
  recallMs: number;
  /** A recall takes this much longer for each 25 hits, which Seal decrypts together. */
  decryptMs: number;
  /** A memory lasts for the rest of the epoch in which it was stored, and then this long. */
  lifeMs: number;
  epochMs: number;
}

/** The failures that the relayer's users have reported. Shares are from 0 to 1. */
export interface RelayerFaults {
  /** Share of writes that are answered with a 504, and land all the same. */
  timeoutsThatLand: number;
  /** A retried bulk write stores every item again. */
  ignoresBulkKeys: boolean;
  /** Share of jobs that end as `failed`, while health says that all is well. */
  failedJobs: number;
  /** Share of calls to the summariser that fail. A text over 8 KiB needs one for each 64 KiB, and one to join them. */
  failedSummaries: number;
  /** Share of jobs that stay `running` for good. */
  stuckJobs: number;
  /** Share of jobs that end as `done` with an empty blob id, and store nothing. */
  emptyBlobIds: number;
  /** How long recall misses a memory after its job is done. */
  indexLagMs: number;
  /** Share of recalls that are answered with no results and no `dropped_count`. */
  emptyRecalls: number;
  /** Share of hits that fail to download or decrypt. */
  droppedHits: number;
  /** Share of calls that get a 429 whatever they have spent. */
  strayRateLimits: number;
  /** How far the relayer's clock is ahead of its callers'. */
  clockSkewMs: number;
  /** Every signed call gets a bare 401. */
  retiredAccount: boolean;
  writesPaused: boolean;
  /** Every signed call gets a 503. */
  outage: boolean;
}

export interface RelayerOptions {
  port?: number | undefined;
  host?: string | undefined;
  clock?: Clock | undefined;
  /** Keeps memories and credentials across restarts. */
  dataDir?: string | undefined;
  /** By default the real relayer's. */
  limits?: Partial<RelayerLimits> | undefined;
  /** By default the real relayer's. */
  delays?: Partial<RelayerDelays> | undefined;
  faults?: Partial<RelayerFaults> | undefined;
  /** Decides which calls the faults strike. */
  seed?: number | undefined;
}

export const REAL_RELAYER_LIMITS: RelayerLimits = {
  perMinute: 30,
  perHour: 500,
  readsPerMinute: 200,
  quotaBytes: 2 ** 30,
  textBytes: 2 ** 20,
};

export const REAL_RELAYER_DELAYS: RelayerDelays = {
  writeMs: 34_000,
  writeJitterMs: 0,
  recallMs: 0,
  decryptMs: 0,
  lifeMs: 28 * DAY,
  epochMs: 14 * DAY,
};

/** Limits and delays that keep a demo moving. */
export const FAST_RELAYER = {
  limits: { perMinute: 6000, perHour: 100_000, readsPerMinute: 6000 },
  delays: { writeMs: 600, writeJitterMs: 600 },
} satisfies RelayerOptions;

export const NO_RELAYER_FAULTS: RelayerFaults = {
  timeoutsThatLand: 0,
  ignoresBulkKeys: false,
  failedJobs: 0,
  failedSummaries: 0,
  stuckJobs: 0,
  emptyBlobIds: 0,
  indexLagMs: 0,
  emptyRecalls: 0,
  droppedHits: 0,
  strayRateLimits: 0,
  clockSkewMs: 0,
  retiredAccount: false,
  writesPaused: false,
  outage: false,
};

/** What the relayer's parts share. */
export interface Conditions {
  clock: Clock;
  limits: RelayerLimits;
  delays: RelayerDelays;
  faults: RelayerFaults;
  /** Seeded, from 0 up to 1. */
  random(): number;
}
