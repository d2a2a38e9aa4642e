import { HOUR } from '@shadowright/core';
import { SUMMARY } from '@shadowright/memory';

/** Under the relayer's 2 MiB a request. */
export const MAX_BATCH_BYTES = 1_900_000;
const PAUSES = { quota: { firstMs: HOUR, longestMs: 6 * HOUR }, other: { firstMs: 15_000, longestMs: HOUR } };
/** After this many failures in a row, the summariser counts as down for an hour. */
const SUMMARISER_DOWN_AFTER = 4;

export type FailureKind = keyof typeof PAUSES;

export function failureKindOf(reason: string): FailureKind {
  return /quota/i.test(reason) ? 'quota' : 'other';
}

/**
 * Slows and shrinks writes after the relayer has failed whole batches. Each long text needs its summariser, and one
 * failure there fails the batch, so fewer long texts make a batch likelier to succeed. It has no clock and no I/O.
 */
export class WriteBackoff {
  /** Whole batches that failed since one succeeded. */
  failures = 0;
  #summaryBytes = MAX_BATCH_BYTES;
  #summariserDownUntil = 0;
  #last: { at: number; kind: FailureKind } | undefined;
  #pausedUntil = 0;

  isPaused(now: number): boolean {
    return now < this.#pausedUntil;
  }

  isAccountFull(): boolean {
    return this.failures > 0 && this.#last?.kind === 'quota';
  }

  /** How many bytes of a batch may be in texts that need a summary. */
  summaryBytes(now: number): number {
    return now < this.#summariserDownUntil ? 0 : this.#summaryBytes;
  }

  succeeded(summarisedBytes: number): void {
    this.failures = 0;
    if (summarisedBytes > 0) this.#summaryBytes = Math.min(MAX_BATCH_BYTES, 2 * this.#summaryBytes);
  }

  failed(batch: { plannedAt: number; summarisedBytes: number }, kind: FailureKind, now: number): void {
    // A batch that was planned before the last failure says nothing about what was changed after it.
    if (this.#last && batch.plannedAt < this.#last.at) return;
    this.#last = { at: now, kind };
    const { firstMs, longestMs } = PAUSES[kind];
    this.#pausedUntil = now + Math.min(firstMs * 2 ** this.failures++, longestMs);
    if (batch.summarisedBytes === 0) return;
    this.#summaryBytes = Math.max(SUMMARY.chunkBytes, Math.floor(batch.summarisedBytes / 4));
    if (kind === 'other' && this.failures >= SUMMARISER_DOWN_AFTER) this.#summariserDownUntil = now + HOUR;
  }

  /** Room was made, so a write that the quota refused is worth trying at once. */
  freedQuota(): void {
    if (this.isAccountFull()) this.#pausedUntil = 0;
  }
}
