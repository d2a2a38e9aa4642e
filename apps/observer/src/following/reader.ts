import PQueue from 'p-queue';
import { batching } from '../chain/batching.ts';
import { type Listed, type Listing, type Listings, POLL_PAGE } from '../chain/listings.ts';
import type { Classified, Transactions } from '../chain/transactions.ts';
import type { Errand, Purpose } from '../gateway/errand.ts';
import { MAX_PAGE } from '../gateway/operation.ts';
import { pages } from '../gateway/pages.ts';
import { orThrow } from '../gateway/reply.ts';
import type { SealWatch } from './seal-watch.ts';
import type { Trail } from './trail.ts';

/** How many of one wallet's decisions may be ahead of its standing prediction in a replay. */
const LOOKAHEAD = 3;
/** A wallet whose next seal takes longer than this gives its turn to another. */
const PATIENCE_MS = 3000;
const GATHER_MS = 10;

export interface ReaderOptions {
  listings: Listings;
  transactions: Transactions;
  seals: SealWatch;
  replayingWallets: number;
}

/** Turns listings into decisions, never before the wallet's standing prediction is sealed. */
export class Reader {
  readonly #options: ReaderOptions;
  /** Wallets take turns of a page each, which bounds both the memory and the decisions in flight. */
  readonly #turns: PQueue;
  readonly #readLive: (digest: string) => Promise<unknown>;
  readonly #readOld: (digest: string) => Promise<unknown>;

  constructor(options: ReaderOptions) {
    const reading = (purpose: Purpose): ((digest: string) => Promise<unknown>) =>
      batching(MAX_PAGE, GATHER_MS, (digests: readonly string[]) =>
        options.transactions.fetch(digests, { purpose }),
      );
    this.#options = options;
    this.#turns = new PQueue({ concurrency: options.replayingWallets });
    this.#readLive = reading('read');
    this.#readOld = reading('backfill');
  }

  /** Reads a poll's transactions one by one, each after its own seal. False if the wallet is too far behind for that. */
  async keepUp(trail: Trail, polled: Listing, errand: Errand, signal: AbortSignal): Promise<boolean> {
    const { listings, transactions, seals } = this.#options;
    const since = { wallet: trail.wallet, after: polled.after };
    const listing = pages((cursor) => listings.page('digests', since, cursor, errand), polled);
    let count = 0;
    for await (const { nodes, pageInfo } of trail.unseen(listing)) {
      count += nodes.length;
      if (pageInfo.hasNextPage && Math.max(count, polled.nodes.length) >= POLL_PAGE) return false;
      for (const node of nodes) {
        await seals.reach(trail.wallet, trail.seq + 1, signal);
        const json = await this.#readLive(node.digest);
        await trail.pass(node, await transactions.classify(json, { purpose: 'read' }));
      }
    }
    return true;
  }

  /** Publishes the wallet's history up to the present, and tells after each turn how far it has come. */
  async *replay(trail: Trail, polled: Listing, signal: AbortSignal): AsyncGenerator<number> {
    const { listings, seals } = this.#options;
    const errand: Errand = { purpose: 'backfill', wallet: trail.wallet, signal };
    // A short history shares its request with other wallets'.
    const isShort = !polled.pageInfo.hasNextPage;
    const read = isShort ? ({ digest }: Listed) => this.#readOld(digest) : async ({ json }: Listed) => json;
    const start = polled.nodes[0]?.checkpoint ?? polled.after ?? 0;

    const takeTurn = (): Promise<boolean> => {
      const since = { wallet: trail.wallet, after: trail.after };
      const listing = isShort ? [polled] : pages((cursor) => listings.page('history', since, cursor, errand));
      return this.#turn(trail, listing, read, errand, signal);
    };
    for (;;) {
      await seals.reach(trail.wallet, trail.seq + 1, signal);
      if (await this.#turns.add(takeTurn)) return;
      const share = ((trail.after ?? start) - start) / Math.max(1, polled.head.checkpoint - start);
      yield Math.min(0.99, Math.max(0, share));
    }
  }

  /** True if it reached the end of the listing. */
  async #turn(
    trail: Trail,
    listing: AsyncIterable<Listing> | Listing[],
    read: (node: Listed) => Promise<unknown>,
    errand: Errand,
    signal: AbortSignal,
  ): Promise<boolean> {
    const { transactions, seals } = this.#options;
    // A failure is held back until its place, so that the decisions before it are still published.
    const prepare = (node: Listed): Promise<Classified | Error> =>
      read(node)
        .then((json) => transactions.classify(json, errand))
        .catch((error: Error) => error);
    signal.throwIfAborted();
    let count = 0;
    for await (const { nodes, pageInfo } of trail.unseen(listing)) {
      const prepared = nodes.map((node) => ({ node, classified: prepare(node) }));
      for (const { node, classified } of prepared) {
        if (!(await seals.reach(trail.wallet, trail.seq + 1 - LOOKAHEAD, signal, PATIENCE_MS))) return false;
        await trail.pass(node, orThrow(await classified));
      }
      count += nodes.length;
      if (pageInfo.hasNextPage && count >= MAX_PAGE / 2) return false;
    }
    return true;
  }
}
