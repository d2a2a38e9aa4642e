import { setTimeout as sleep } from 'node:timers/promises';
import { IntegrityError } from '@shadowright/core';
import { origins, summaries } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';
import { Book, type BookContext } from './book.ts';
import { summarise } from './summary.ts';

/** A closed book opens again from its snapshot. */
const MAX_OPEN_BOOKS = 1500;
/** A backfill changes a wallet hundreds of times a second, and the list needs only the last of them. */
const SUMMARY_DELAY_MS = 750;

export class Books {
  readonly #context: BookContext;
  readonly #open = new LRUCache<string, Book>({ max: MAX_OPEN_BOOKS });
  readonly #dueSummaries = new Set<string>();

  constructor(context: BookContext) {
    this.#context = context;
  }

  /** Undefined for a wallet that was never watched. */
  async find(wallet: string): Promise<Book | undefined> {
    const origin = this.#open.has(wallet) ? undefined : await this.#context.bus.get(origins, wallet);
    if (origin && !this.#open.has(wallet)) this.#open.set(wallet, new Book(this.#context, origin));
    return this.#open.get(wallet);
  }

  async open(wallet: string): Promise<Book> {
    const book = await this.find(wallet);
    if (!book) throw new IntegrityError('This wallet was never watched.');
    return book;
  }

  /**
   * Brings a wallet's ledger up to date now, and its summary soon after. Only the first of a run of updates waits for
   * the summary: after a crash its message comes again, and that sums up the others too.
   */
  async update(wallet: string, through = 0): Promise<void> {
    const { bus } = this.#context;
    const book = await this.open(wallet);
    await book.foldThrough(through);
    if (this.#dueSummaries.has(wallet)) return;
    this.#dueSummaries.add(wallet);
    await sleep(SUMMARY_DELAY_MS, undefined, { signal: bus.signal }).catch(() => {});
    this.#dueSummaries.delete(wallet);
    await bus.put(summaries, wallet, summarise(wallet, await book.read()));
  }
}
