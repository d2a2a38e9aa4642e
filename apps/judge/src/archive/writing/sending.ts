import type { Blob } from '@shadowright/shared';
import type { Batch, PlannedItem } from '../../streams.ts';
import type { Archive } from '../archive.ts';
import type { HoldingsStore } from '../holdings-store.ts';

/** One write on its way, and which of its items have not ended yet. */
export class Sending {
  readonly batch: Batch;
  readonly open: Set<PlannedItem>;
  /** The size of its texts that need the relayer's summariser. */
  summarisedBytes = 0;
  askedAt = 0;
  /** A refused write steps aside until then, so that it does not keep all others from Walrus. */
  restsUntil = 0;
  readonly #store: HoldingsStore;

  constructor({ store, forgotten }: Archive, batch: Batch) {
    this.#store = store;
    this.batch = batch;
    this.open = new Set(batch.parcels);
    for (const item of batch.parcels) {
      const { wallet } = item;
      const isForgotten = batch.plannedAt <= (forgotten.find(wallet)?.at ?? -1);
      if (!isForgotten) store.of(wallet).underWay.add(item);
    }
  }

  /** By job id. */
  openJobs(): Map<string, PlannedItem> {
    const { parcels, accepted } = this.batch;
    const jobs = parcels.map((item, index) => [accepted?.jobIds[index] ?? '', item] as const);
    return new Map(jobs.filter(([id, item]) => id !== '' && this.open.has(item)));
  }

  /** Without a blob, what the item held is unsent again. */
  end(item: PlannedItem, blob?: Blob): void {
    if (!this.open.delete(item)) return;
    const holdings = this.#store.find(item.wallet);
    if (holdings?.underWay.delete(item)) {
      if (blob) holdings.addItem(item, blob);
      this.#store.touch(holdings);
    } else {
      // The wallet was forgotten since, and what has landed must go too.
      this.#store.dropped.add(item.wallet);
    }
  }

  /** All that it held is planned again, under another idempotency key. */
  abandon(now: number): void {
    for (const item of this.open) this.end(item);
    this.batch.accepted ??= { at: now, jobIds: [] };
  }
}
