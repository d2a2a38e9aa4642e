import type { IndexEntry, WalletIndex } from '../wallets/wallet-index.ts';

/** Which wallets are due for upkeep: each that has changed since its last visit, and each whose time has come. */
export class Schedule {
  readonly #index: WalletIndex;
  readonly #due: Set<IndexEntry>;
  readonly #visiting = new Set<IndexEntry>();
  /** No wallet's time comes before this, so until then the index need not be gone through. */
  #nextAt = Number.POSITIVE_INFINITY;

  constructor(index: WalletIndex, until: AbortSignal) {
    this.#index = index;
    this.#due = new Set(index.values());
    const onChange = (entry: IndexEntry): void => void this.#due.add(entry);
    index.on('change', onChange);
    until.addEventListener('abort', () => index.off('change', onChange));
  }

  /** Makes due the wallets whose time has come. */
  advanceTo(now: number): void {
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
      if (entry.version < 0 || entry.isBackfilling) continue;
      this.#visiting.add(entry);
      yield entry;
    }
  }

  finish(entry: IndexEntry, nextAt: number): void {
    this.#visiting.delete(entry);
    entry.upkeepAt = Number.isFinite(nextAt) ? nextAt : null;
    this.#nextAt = Math.min(this.#nextAt, nextAt);
  }
}
