import { setTimeout as sleep } from 'node:timers/promises';
import { IntegrityError } from '@shadowright/core';
import { origins } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';
import type { Needs } from '../parts.ts';
import { summaries } from '../streams.ts';
import { summarise } from './summary.ts';
import { Wallet, type WalletNeeds } from './wallet.ts';

/** One that was dropped opens again from its snapshot. */
const MAX_OPEN = 1500;
/** A backfill changes a wallet hundreds of times a second, and the list needs only the last of them. */
const SUMMARY_DELAY_MS = 750;

/** The wallets that this replica has open. */
export class Wallets {
  readonly #needs: WalletNeeds;
  readonly #open = new LRUCache<string, Wallet>({ max: MAX_OPEN });
  /** The wallets that an update is settling, each with the last memory that it must reach. */
  readonly #targets = new Map<string, number>();
  readonly #dueSummaries = new Set<string>();

  constructor(needs: WalletNeeds & Needs<'forgotten'>) {
    this.#needs = needs;
    needs.forgotten.dropFrom(this.#open);
  }

  /** Undefined for a wallet that was never watched. */
  async find(address: string): Promise<Wallet | undefined> {
    const origin = this.#open.has(address) ? undefined : await this.#needs.bus.get(origins, address);
    if (origin && !this.#open.has(address)) this.#open.set(address, new Wallet(this.#needs, origin));
    return this.#open.get(address);
  }

  async open(address: string): Promise<Wallet> {
    const wallet = await this.find(address);
    if (!wallet) throw new IntegrityError('This wallet was never watched.');
    return wallet;
  }

  /**
   * Brings a wallet's ledger up to date now, and its summary soon after. Only the first of a run of updates waits for
   * the summary: after a crash its message comes again, and that sums up the others too.
   */
  async update(address: string, through = 0): Promise<void> {
    const { bus } = this.#needs;
    const wallet = await this.open(address);
    if (!(await this.#settleOrJoin(wallet, through))) return;
    if (this.#dueSummaries.has(address)) return;
    this.#dueSummaries.add(address);
    await sleep(SUMMARY_DELAY_MS, undefined, { signal: bus.signal }).catch(() => {});
    this.#dueSummaries.delete(address);
    await bus.put(summaries, address, summarise(address, await wallet.settle()));
  }

  /** False if it left the work to an update under way, so that a long import does not queue a message for each memory. */
  async #settleOrJoin(wallet: Wallet, through: number): Promise<boolean> {
    const { address } = wallet;
    const underWay = this.#targets.get(address);
    this.#targets.set(address, Math.max(through, underWay ?? 0));
    if (underWay !== undefined) return false;
    try {
      for (let reached = -1; reached !== this.#targets.get(address); await wallet.settleThrough(reached))
        reached = this.#targets.get(address) ?? 0;
      return true;
    } finally {
      this.#targets.delete(address);
    }
  }
}
