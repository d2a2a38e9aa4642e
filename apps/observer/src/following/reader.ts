import PQueue from 'p-queue';
import { orThrow } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';
import { type Listing, POLL_PAGE, pagesFrom, type Source } from '../source/source.ts';
import type { Position } from './position.ts';
import type { SealWatch } from './seal-watch.ts';

/** In a replay, a wallet's decisions may be this far ahead of its sealed predictions. */
const LOOKAHEAD = 3;
/** A wallet whose next seal takes longer than this gives its turn to another. */
const SEAL_WAIT_MS = 3000;
/** A turn ends with the page that brings it to this many transactions. */
const TURN_LENGTH = 25;

export interface ReaderOptions {
  source: Source;
  seals: SealWatch;
  replayingWallets: number;
}

/** Turns listings into decisions, never before the wallet's standing prediction is sealed. */
export class Reader {
  readonly #options: ReaderOptions;
  /** Wallets take turns of a page each, which bounds both the memory and the decisions in flight. */
  readonly #turns: PQueue;

  constructor(options: ReaderOptions) {
    this.#options = options;
    this.#turns = new PQueue({ concurrency: options.replayingWallets });
  }

  /** Reads a poll's transactions one by one, each after its own seal. False if the wallet is too far behind for that. */
  async keepUp(
    position: Position,
    polled: Listing,
    context: RequestContext,
    signal: AbortSignal,
  ): Promise<boolean> {
    const { source, seals } = this.#options;
    const again = async (): Promise<boolean> =>
      this.keepUp(position, await source.list(position, context), context, signal);
    if (!position.isCoveredBy(polled)) return again();
    let count = 0;
    for await (const { transactions, next } of position.unseen(pagesFrom(polled, context))) {
      count += transactions.length;
      if (next && Math.max(count, polled.transactions.length) >= POLL_PAGE) return false;
      for (const { read } of transactions) {
        await seals.reach(position.wallet, position.seq + 1, signal);
        const transaction = await read({ purpose: 'read' });
        signal.throwIfAborted();
        await position.pass(transaction);
        if (!position.isCoveredBy(polled)) return again();
      }
    }
    return true;
  }

  /** Publishes the wallet's history up to the present, and tells after each turn how far it has come. */
  async *replay(position: Position, polled: Listing, signal: AbortSignal): AsyncGenerator<number> {
    const start = polled.transactions[0]?.checkpoint ?? polled.after ?? 0;
    for (;;) {
      await this.#options.seals.reach(position.wallet, position.seq + 1, signal);
      if (await this.#turns.add(() => this.#turn(position, polled, signal))) return;
      const share = ((position.after ?? start) - start) / Math.max(1, polled.head.checkpoint - start);
      yield Math.min(0.99, Math.max(0, share));
    }
  }

  /** True if it reached the end of the wallet's history. */
  async #turn(position: Position, polled: Listing, signal: AbortSignal): Promise<boolean> {
    const { source, seals } = this.#options;
    signal.throwIfAborted();
    const context: RequestContext = { purpose: 'backfill', wallet: position.wallet, signal };
    // A history that the poll listed whole can share a request with other wallets'.
    const first =
      polled.next || !position.isCoveredBy(polled) ? await source.history(position, context) : polled;
    let count = 0;
    for await (const { transactions, next } of position.unseen(pagesFrom(first, context))) {
      // A failure waits for its place in the page, so that the decisions before it are still published.
      const reads = transactions.map(({ read }) => read(context).catch((error: Error) => error));
      for (const read of reads) {
        if (!(await seals.reach(position.wallet, position.seq + 1 - LOOKAHEAD, signal, SEAL_WAIT_MS)))
          return false;
        const transaction = orThrow(await read);
        signal.throwIfAborted();
        await position.pass(transaction);
        if (!position.isCoveredBy(first)) return false;
      }
      count += transactions.length;
      if (next && count >= TURN_LENGTH) return false;
    }
    return true;
  }
}
