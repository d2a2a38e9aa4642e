import PQueue from 'p-queue';
import pRetry, { type Options } from 'p-retry';
import { batching } from '../chain/batching.ts';
import { type Listed, type Listing, type Listings, POLL_PAGE, type Since } from '../chain/listings.ts';
import { type Classified, type Transactions, UnknownTransactionError } from '../chain/transactions.ts';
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
/** A transaction can be listed a moment before it can be looked up, and a check may be waiting for it. */
const WHILE_LOOKUP_LAGS: Options = {
  retries: 2,
  minTimeout: 100,
  shouldRetry: ({ error }) => error instanceof UnknownTransactionError,
};

interface Pending extends Listed {
  classify(): Promise<Classified | Error>;
}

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
    const listing = pages((cursor) => listings.digests(since, cursor, errand), polled);
    let count = 0;
    for await (const { nodes, pageInfo } of trail.unseen(listing)) {
      count += nodes.length;
      if (pageInfo.hasNextPage && Math.max(count, polled.nodes.length) >= POLL_PAGE) return false;
      for (const node of nodes) {
        await seals.reach(trail.wallet, trail.seq + 1, signal);
        const json = await pRetry(() => this.#readLive(node.digest), WHILE_LOOKUP_LAGS);
        await trail.pass(await transactions.classify(json, { purpose: 'read' }));
      }
    }
    return true;
  }

  /** Publishes the wallet's history up to the present, and tells after each turn how far it has come. */
  async *replay(trail: Trail, polled: Listing, signal: AbortSignal): AsyncGenerator<number> {
    const errand: Errand = { purpose: 'backfill', wallet: trail.wallet, signal };
    const start = polled.nodes[0]?.checkpoint ?? polled.after ?? 0;
    const listing = (): AsyncIterable<Listing<Pending>> =>
      polled.pageInfo.hasNextPage ? this.#longHistory(trail, errand) : this.#shortHistory(polled, errand);
    for (;;) {
      await this.#options.seals.reach(trail.wallet, trail.seq + 1, signal);
      if (await this.#turns.add(() => this.#turn(trail, listing(), signal))) return;
      const share = ((trail.after ?? start) - start) / Math.max(1, polled.head.checkpoint - start);
      yield Math.min(0.99, Math.max(0, share));
    }
  }

  /** Each page is classified as it arrives, so that its JSON, which is most of the memory, is soon let go. */
  #longHistory({ wallet, after }: Since, errand: Errand): AsyncIterable<Listing<Pending>> {
    const { listings, transactions } = this.#options;
    return pages(async (cursor) => {
      const page = await listings.history({ wallet, after }, cursor, errand);
      return {
        ...page,
        nodes: page.nodes.map((node) => begun(node, transactions.classify(node.json, errand))),
      };
    });
  }

  /** The poll listed all of it, so it can share a request with other wallets'. */
  async *#shortHistory(polled: Listing, errand: Errand): AsyncIterable<Listing<Pending>> {
    const read = async (digest: string): Promise<Classified> =>
      this.#options.transactions.classify(await this.#readOld(digest), errand);
    yield {
      ...polled,
      nodes: polled.nodes.map((node) => ({ ...node, classify: () => heldBack(read(node.digest)) })),
    };
  }

  /** True if it reached the end of the listing. */
  async #turn(trail: Trail, listing: AsyncIterable<Listing<Pending>>, signal: AbortSignal): Promise<boolean> {
    const { seals } = this.#options;
    signal.throwIfAborted();
    let count = 0;
    for await (const { nodes, pageInfo } of trail.unseen(listing)) {
      for (const classified of nodes.map((node) => node.classify())) {
        if (!(await seals.reach(trail.wallet, trail.seq + 1 - LOOKAHEAD, signal, PATIENCE_MS))) return false;
        await trail.pass(orThrow(await classified));
      }
      count += nodes.length;
      if (pageInfo.hasNextPage && count >= MAX_PAGE / 2) return false;
    }
    return true;
  }
}

function begun({ digest, checkpoint }: Listed, classifying: Promise<Classified>): Pending {
  const classified = heldBack(classifying);
  return { digest, checkpoint, classify: () => classified };
}

/** A failure waits for its place in the page, so that the decisions before it are still published. */
function heldBack(classifying: Promise<Classified>): Promise<Classified | Error> {
  return classifying.catch((error: Error) => error);
}
