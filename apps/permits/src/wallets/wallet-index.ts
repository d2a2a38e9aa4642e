import { EventEmitter } from 'node:events';
import type { Progress, Watch } from '@shadowright/shared';
import type { Summary } from '../streams.ts';
import { Totals } from './totals.ts';

/** All that a replica keeps in memory for a wallet that is not open. The rest is looked up when it is needed. */
export class IndexEntry {
  readonly wallet: string;
  isWatched = false;
  /** The name that it is watched by. */
  label: string | null = null;
  isBackfilling = false;
  isAutomated = false;
  /** Its summary's, or -1 while it has none. */
  version = -1;
  lastActivityAt: number | null = null;
  /** What it adds to the totals. */
  counts = '';
  isKeptUpHere = false;
  /** Null is never. */
  upkeepAt: number | null = null;

  constructor(wallet: string) {
    this.wallet = wallet;
  }
}

/**
 * A few hundred bytes for each wallet: enough to list, count and schedule them.
 * It emits `change` when an entry may need upkeep, and `stale` when a summary was covered by an older one.
 */
export class WalletIndex extends EventEmitter<{ change: [IndexEntry]; stale: [wallet: string] }> {
  readonly totals = new Totals();
  readonly #entries = new Map<string, IndexEntry>();
  #watched = 0;

  get watched(): number {
    return this.#watched;
  }

  get(wallet: string): IndexEntry | undefined {
    return this.#entries.get(wallet);
  }

  values(): MapIterator<IndexEntry> {
    return this.#entries.values();
  }

  setWatch(wallet: string, watch: Watch | undefined): void {
    this.#change(watch?.wallet ?? wallet, (entry) => {
      this.#watched += Number(!!watch) - Number(entry.isWatched);
      entry.isWatched = !!watch;
      entry.label = watch?.name ?? null;
    });
  }

  setProgress(wallet: string, progress: Progress | undefined): void {
    const isBackfilling = progress?.phase === 'backfilling';
    if (isBackfilling === (this.get(wallet)?.isBackfilling ?? false)) return;
    this.#change(progress?.wallet ?? wallet, (entry) => {
      entry.isBackfilling = isBackfilling;
    });
  }

  setAutomated(wallet: string, isAutomated: boolean): void {
    if (isAutomated === (this.get(wallet)?.isAutomated ?? false)) return;
    this.#change(wallet, (entry) => {
      entry.isAutomated = isAutomated;
    });
  }

  setSummary(wallet: string, summary: Summary | undefined): void {
    this.#change(summary?.wallet ?? wallet, (entry) => {
      if (summary && summary.version < entry.version) this.emit('stale', wallet);
      entry.version = summary?.version ?? -1;
      entry.lastActivityAt = summary?.lastActivityAt ?? null;
      entry.counts = this.totals.replace(entry.counts, summary);
    });
  }

  /** Callers pass the address from a note's body where they can: a key is a slice that keeps its whole subject alive. */
  #change(wallet: string, apply: (entry: IndexEntry) => void): void {
    const entry = this.#entries.get(wallet) ?? new IndexEntry(wallet);
    apply(entry);
    if (entry.isWatched || entry.isBackfilling || entry.isAutomated || entry.version >= 0) {
      this.#entries.set(entry.wallet, entry);
    } else this.#entries.delete(wallet);
    this.emit('change', entry);
  }
}
