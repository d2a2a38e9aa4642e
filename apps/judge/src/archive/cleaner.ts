import { RelayerClient } from '@shadowright/memory';
import { origins } from '@shadowright/shared';
import type { Archive } from './archive.ts';
import { isObsolete } from './obsolete.ts';

/** Has the relayer forget namespaces that no restore needs. Its quota counts even lapsed blobs until then. */
export class Cleaner {
  readonly #archive: Archive;
  #wallets = new Set<string>();

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  /** Goes through every wallet again, after those that it has not come to yet. */
  queueAll(): void {
    this.#wallets = this.#wallets.union(new Set(this.#archive.listing.wallets()));
  }

  /** Forgets as much as the budget allows now. */
  async run(): Promise<void> {
    const { bus, clock, listing, store, relayer, lease, backoff } = this.#archive;
    for (const wallet of this.#wallets) {
      const holdings = store.find(wallet);
      const namespaces = listing.namespacesOf(wallet);
      const facts = { namespaces, now: clock.now(), isAccountFull: backoff.isAccountFull() };
      for (const listed of namespaces) {
        if (!holdings || !isObsolete(listed, { ...facts, holdings })) continue;
        // A later era is another installation's.
        if (listed.era.at > ((await bus.get(origins, wallet))?.at ?? -1)) continue;
        if (relayer.budget.waitMs('forget', 1) > 0) return;
        await listing.forget(new RelayerClient(relayer, 'forget', lease), listed);
        backoff.freedQuota();
      }
      this.#wallets.delete(wallet);
    }
  }
}
