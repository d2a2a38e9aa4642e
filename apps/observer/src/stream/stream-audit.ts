import { HOUR } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';

/** One miss can be a wallet that acted just before it was watched. */
const MAX_MISSES_IN_A_ROW = 3;
const DISTRUST_MS = HOUR;

/** Sets what polls find against what the stream has named, to notice a stream that runs and leaves wallets out. */
export class StreamAudit {
  readonly #clock: Pick<Clock, 'now'>;
  readonly #graceMs: number;
  /** The last checkpoint in which each wallet was named. */
  readonly #named = new LRUCache<string, number>({ max: 20_000 });
  #firstCheckpoint = Number.POSITIVE_INFINITY;
  #missesInARow = 0;
  #failedAt = Number.NEGATIVE_INFINITY;

  /** A poll may be ahead of the stream by `graceMs`. */
  constructor(clock: Pick<Clock, 'now'>, graceMs: number) {
    this.#clock = clock;
    this.#graceMs = graceMs;
  }

  get isFailing(): boolean {
    return this.#clock.now() - this.#failedAt < DISTRUST_MS;
  }

  /** The stream answers only for checkpoints from this one on. */
  startAt(checkpoint: number): void {
    this.#firstCheckpoint = checkpoint;
  }

  named(wallets: readonly string[], checkpoint: number): void {
    for (const wallet of wallets) this.#named.set(wallet, Math.max(checkpoint, this.#named.get(wallet) ?? 0));
  }

  /** A poll has found that the wallet acted in this checkpoint. */
  found(wallet: string, checkpoint: number): void {
    const wasNamed = (): boolean => (this.#named.get(wallet) ?? -1) >= checkpoint;
    const judge = (): void => {
      if (checkpoint < this.#firstCheckpoint) return;
      this.#missesInARow = wasNamed() ? 0 : this.#missesInARow + 1;
      if (this.#missesInARow >= MAX_MISSES_IN_A_ROW) this.#failedAt = this.#clock.now();
    };
    if (wasNamed()) judge();
    else setTimeout(judge, this.#graceMs).unref();
  }
}
