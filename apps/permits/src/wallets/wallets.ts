import { setTimeout as sleep } from 'node:timers/promises';
import { bytesInMemory, IntegrityError, NO_CHORES } from '@shadowright/core';
import { origins, WalletCache } from '@shadowright/shared';
import PQueue from 'p-queue';
import type { Needs } from '../parts.ts';
import { summaries } from '../streams.ts';
import { summarise } from './summary.ts';
import { Wallet, type WalletNeeds } from './wallet.ts';

/** One that was dropped opens again from its snapshot. */
const MAX_BYTES = 20_000_000;
/** Each takes in dozens of memories at a time, and a backlog names thousands of wallets at once. */
const OPENING_AT_ONCE = 32;
/** A backfill changes a wallet hundreds of times a second, and the list needs only the last of them. */
const SUMMARY_DELAY_MS = 750;

/** The wallets that this replica has open. */
export class Wallets {
  readonly #needs: WalletNeeds;
  readonly #open = new WalletCache<Wallet>(MAX_BYTES);
  readonly #opening = new PQueue({ concurrency: OPENING_AT_ONCE });
  /** The wallets that an update is settling, each with the last memory that it must reach. */
  readonly #targets = new Map<string, number>();
  readonly #dueSummaries = new Set<string>();

  constructor(needs: WalletNeeds & Needs<'forgotten' | 'metrics'>) {
    this.#needs = needs;
    needs.forgotten.dropFrom(this.#open).report('permits', needs.metrics);
  }

  /** Undefined for a wallet that was never watched. */
  async find(address: string): Promise<Wallet | undefined> {
    const origin = this.#open.get(address) ? undefined : await this.#needs.bus.get(origins, address);
    const open = this.#open.get(address);
    if (open || !origin) return open;
    const wallet: Wallet = new Wallet(this.#needs, origin, ({ chores }) =>
      this.#open.resize(address, wallet, bytesInMemory(chores)),
    );
    return this.#open.set(address, wallet, bytesInMemory(NO_CHORES));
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
    if (!(await this.#settleOrJoin(address, through))) return;
    if (this.#dueSummaries.has(address)) return;
    this.#dueSummaries.add(address);
    await sleep(SUMMARY_DELAY_MS, undefined, { signal: bus.signal }).catch(() => {});
    this.#dueSummaries.delete(address);
    const state = await this.#withOpen(address, (wallet) => wallet.settle());
    await bus.put(summaries, address, summarise(address, state));
  }

  /** False if it left the work to an update under way, so that a long import does not queue a message for each memory. */
  async #settleOrJoin(address: string, through: number): Promise<boolean> {
    const underWay = this.#targets.get(address);
    this.#targets.set(address, Math.max(through, underWay ?? 0));
    if (underWay !== undefined) return false;
    try {
      for (let reached = -1; reached !== this.#targets.get(address); ) {
        reached = this.#targets.get(address) ?? 0;
        await this.#withOpen(address, (wallet) => wallet.settleThrough(reached));
      }
      return true;
    } finally {
      this.#targets.delete(address);
    }
  }

  #withOpen<T>(address: string, work: (wallet: Wallet) => Promise<T>): Promise<T> {
    const wallet = this.#open.get(address);
    return wallet ? work(wallet) : this.#opening.add(() => this.open(address).then(work));
  }
}
