import type { Share } from '@shadowright/bus';
import type { IndexEntry, WalletIndex } from '../wallets/wallet-index.ts';

/** Which of this replica's wallets are due for upkeep: each that has changed since its last visit, and each whose time has come. */
export class Schedule {
  readonly #index: WalletIndex;
  readonly #share: Share;
  #shareVersion: number | undefined;
  readonly #due = new Set<IndexEntry>();
  readonly #visiting = new Set<IndexEntry>();
  /** No wallet's time comes before this, so until then the index need not be gone through. */
  #nextAt = Number.POSITIVE_INFINITY;

  constructor(index: WalletIndex, share: Share) {
    this.#index = index;
    this.#share = share;
    index.on('change', (entry) => {
      entry.isKeptUpHere = share.has(entry.wallet);
      if (entry.isKeptUpHere) this.#due.add(entry);
    });
  }

  /** Makes due the wallets whose time has come, and those that have just fallen to this replica. */
  advanceTo(now: number): void {
    if (this.#shareVersion !== this.#share.version) this.#takeUpShare();
    if (now < this.#nextAt) return;
    this.#nextAt = Number.POSITIVE_INFINITY;
    for (const entry of this.#index.values()) {
      if (entry.upkeepAt === null) continue;
      if (entry.upkeepAt <= now) this.#due.add(entry);
      else this.#nextAt = Math.min(this.#nextAt, entry.upkeepAt);
    }
  }

  /** The wallets that are due, longest first, also those that fall due meanwhile. Each must be given to `finish`. */
  *take(): Generator<IndexEntry> {
    for (const entry of this.#due) {
      if (this.#visiting.has(entry)) continue;
      this.#due.delete(entry);
      entry.upkeepAt = null;
      // Skipping it loses nothing: its next summary, or the end of its backfill, makes it due again.
      if (!entry.isKeptUpHere || entry.version < 0 || entry.isBackfilling) continue;
      this.#visiting.add(entry);
      yield entry;
    }
  }

  finish(entry: IndexEntry, nextAt: number): void {
    this.#visiting.delete(entry);
    entry.upkeepAt = Number.isFinite(nextAt) ? nextAt : null;
    this.#nextAt = Math.min(this.#nextAt, nextAt);
  }

  #takeUpShare(): void {
    this.#shareVersion = this.#share.version;
    for (const entry of this.#index.values()) {
      const wasHere = entry.isKeptUpHere;
      entry.isKeptUpHere = this.#share.has(entry.wallet);
      if (entry.isKeptUpHere && !wasHere) this.#due.add(entry);
    }
  }
}
