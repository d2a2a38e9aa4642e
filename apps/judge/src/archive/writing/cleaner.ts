import { setImmediate } from 'node:timers/promises';
import { type ListedNamespace, RelayerClient } from '@shadowright/memory';
import { origins } from '@shadowright/shared';
import type { Archive } from '../archive.ts';
import { isObsolete } from './obsolete.ts';

/**
 * Has the relayer forget the namespaces of forgotten wallets, and those that no restore needs.
 * Its quota counts even lapsed blobs until then.
 */
export class Cleaner {
  readonly #archive: Archive;
  readonly #wallets = new Set<string>();

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  /** Goes through every wallet again, after those that it has not come to yet. */
  queueAll(): void {
    for (const wallet of this.#archive.listing.wallets()) this.#wallets.add(wallet);
  }

  /** Forgets as much as the budget allows now. */
  async run(): Promise<void> {
    const { listing, store, relayer, lease, backoff } = this.#archive;
    for (const queue of [store.dropped, this.#wallets]) {
      for (const wallet of queue) {
        if (relayer.budget.waitMs('forget', 1) > 0) return;
        let namespaces = listing.namespacesOf(wallet);
        for (const listed of namespaces) {
          if (relayer.budget.waitMs('forget', 1) > 0) return;
          if (!(await this.#isUnwanted(listed, namespaces))) continue;
          await listing.forget(new RelayerClient(relayer, 'forget', lease), listed);
          namespaces = namespaces.filter((other) => other !== listed);
          backoff.freedQuota();
        }
        queue.delete(wallet);
        // Going through every wallet takes seconds, in which decisions must still be judged.
        await setImmediate();
      }
    }
  }

  async #isUnwanted(listed: ListedNamespace, namespaces: ListedNamespace[]): Promise<boolean> {
    const { bus, clock, store, backoff, forgotten } = this.#archive;
    const { wallet, era } = listed;
    if (era.at <= (forgotten.find(wallet)?.at ?? -1)) return true;
    const holdings = store.find(wallet);
    const facts = { namespaces, now: clock.now(), isAccountFull: backoff.isAccountFull() };
    // A later era than this bus's is another installation's.
    return (
      !!holdings &&
      isObsolete(listed, { ...facts, holdings }) &&
      era.at <= ((await bus.get(origins, wallet))?.at ?? -1)
    );
  }
}
