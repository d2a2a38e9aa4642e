import { type Controls, HOUR } from '@shadowright/core';
import { latestEra, RelayerClient, verifiedRecall, WalletStarter } from '@shadowright/memory';
import { ARCHIVE_KEY, discoveries, origins, pendingStarts } from '@shadowright/shared';
import PQueue from 'p-queue';
import type { Archive } from '../archive.ts';
import { repeat } from '../repeat.ts';

/** Stands in for controls that are lost, until the owner sets a policy again. */
const NOTHING_LICENSED: Controls = { policy: { file: [], own: { defaults: { never: true } } } };

/** After a wipe every wallet is pending, and each that is taken up holds a few kilobytes. */
const STARTS_AT_ONCE = 256;

interface StartQueue {
  waiting: Set<string>;
  workers: number;
}

/** Finishes each pending start: from the wallet's history if Walrus has one, and otherwise anew. */
export class Restorer {
  readonly #archive: Archive;
  readonly #starter: WalletStarter;
  /** Restores wait for the relayer's points, which can take hours, so new wallets do not queue behind them. */
  readonly #toRestore: StartQueue = { waiting: new Set(), workers: 0 };
  readonly #toStartAnew: StartQueue = { waiting: new Set(), workers: 0 };
  /** Also those that wait for their turn, or to be tried again. */
  readonly #underWay = new Set<string>();
  readonly #busCalls = new PQueue({ concurrency: 64 });
  readonly #recalls = new PQueue({ concurrency: 2 });

  constructor(archive: Archive) {
    this.#archive = archive;
    this.#starter = new WalletStarter(archive);
  }

  /** Leaves a pending start for each wallet that Walrus has and the bus has not. The listing should be fresh. */
  async discover(): Promise<void> {
    const { bus, listing, store, settings } = this.#archive;
    const delegate = settings.delegate.toSuiAddress();
    const wallets = listing.wallets();
    const discoverEach = async (): Promise<void> => {
      for (const wallet of wallets)
        if (wallet !== delegate && !store.find(wallet)) await this.#starter.discover(wallet);
    };
    // They share one iterator, so that no task is queued for each wallet.
    await Promise.all(Array.from({ length: this.#busCalls.concurrency }, discoverEach));
    await bus.put(discoveries, ARCHIVE_KEY, { accountId: settings.accountId });
  }

  followPendingStarts(): Promise<void> {
    const { bus, lease } = this.#archive;
    return bus.mirror(pendingStarts, (wallet, pending) => pending && this.#keepTrying(wallet), lease);
  }

  #keepTrying(wallet: string): void {
    if (this.#underWay.has(wallet)) return;
    const queue = this.#isOnWalrus(wallet) ? this.#toRestore : this.#toStartAnew;
    this.#underWay.add(wallet);
    queue.waiting.add(wallet);
    if (queue.workers < STARTS_AT_ONCE) void this.#work(queue);
  }

  async #work(queue: StartQueue): Promise<void> {
    queue.workers += 1;
    for (const wallet of queue.waiting) {
      queue.waiting.delete(wallet);
      // It fails only when the lease ends, and the next holder finds the pending start again.
      await repeat(this.#archive, () => this.#finish(wallet)).catch(() => queue.waiting.clear());
    }
    queue.workers -= 1;
  }

  async #finish(wallet: string): Promise<'done'> {
    const { bus, clock, lease } = this.#archive;
    while ((await this.#busCalls.add(() => bus.get(pendingStarts, wallet)))?.importing === null) {
      if (await this.#start(wallet)) continue;
      const tryAgain = (): void => {
        this.#underWay.delete(wallet);
        this.#keepTrying(wallet);
      };
      clock.sleep(HOUR, lease).then(tryAgain, () => {});
      return 'done';
    }
    this.#underWay.delete(wallet);
    return 'done';
  }

  #isOnWalrus(wallet: string): boolean {
    const { listing, forgotten } = this.#archive;
    return listing.namespacesOf(wallet).length > 0 && !forgotten.find(wallet);
  }

  /** False if Walrus has lost part of the history. */
  async #start(wallet: string): Promise<boolean> {
    const isOnWalrus = this.#isOnWalrus(wallet);
    return (
      (await this.#busCalls.add(() => this.#starter.finishWithoutRestore(wallet, isOnWalrus))) ||
      this.#recalls.add(() => this.#restore(wallet))
    );
  }

  async #restore(wallet: string): Promise<boolean> {
    const { bus, clock, listing, store, relayer, lease, settings, log } = this.#archive;
    const interrupted = await bus.get(origins, wallet);
    const client = new RelayerClient(relayer, 'restore', lease);
    await listing.refresh(client);
    const namespaces = listing
      .namespacesOf(wallet)
      .filter(({ era }) => era.at <= (interrupted?.follows ?? era.at));
    const result = await verifiedRecall(client, namespaces, { through: interrupted?.inherited });
    if ((result.isLoss || namespaces.length === 0) && (interrupted || !settings.replaysLost)) {
      const reason = `Not restored from Walrus Memory. ${result.problem ?? 'Its memories have lapsed.'} Import the wallet from a file, or set MEMWAL_REPLAY_LOST=true to judge the rest again from the chain.`;
      log.error({ wallet }, reason);
      await this.#starter.refuse(wallet, reason);
      return false;
    }

    const { history, copies, agentDigests, areControlsLost } = result;
    const { count } = history;
    const controls =
      areControlsLost || namespaces.length === 0
        ? { at: clock.now(), controls: NOTHING_LICENSED }
        : result.controls;
    const follows = latestEra(namespaces)?.at ?? 0;
    // The copies are noted before their lessons appear, or those would be written to Walrus again.
    await this.#starter.restore(wallet, { history, controls, follows, agentDigests }, () => {
      const holdings = store.of(wallet);
      const kept = copies.filter(({ from }) => from <= count);
      holdings.add(kept.map((copy) => ({ ...copy, to: Math.min(copy.to, count) })));
      return store.save(wallet);
    });
    log.info({ wallet, memories: count, points: client.points }, 'Restored from Walrus Memory, and paused.');
    return true;
  }
}
