import type { Gateway } from '../gateway/gateway.ts';
import { headSchema, inHalves, MAX_PAGE } from '../gateway/operation.ts';
import { type Page, START, stepPast, type Walk } from '../gateway/pages.ts';
import { partOf } from '../gateway/reply.ts';
import { orThrow, TooLargeError, TooSlowError } from '../source/errors.ts';
import { merged } from '../source/merge.ts';
import type { RequestContext } from '../source/purposes.ts';
import { type Listing, MAX_POLL_SIZE, type Readable, type Since, type Source } from '../source/source.ts';
import { HistoryRange, rangeSchema } from './history-range.ts';
import {
  digestPageSchema,
  digestsQuery,
  type Filter,
  type Frame,
  historyQuery,
  type Node,
  type PageQuery,
  pollQuery,
  toVariable,
} from './listing-queries.ts';
import { IncompleteError, type Transactions } from './transactions.ts';

/** One page's place in a listing. */
interface Place {
  of: 'digests' | 'history';
  filter: Filter;
  walk: Walk;
}

/** Lists wallets' transactions through the GraphQL gateway. */
export class Listings implements Source {
  readonly range: HistoryRange;
  readonly #gateway: Gateway;
  readonly #transactions: Transactions;
  /** Shrinks if this gateway allows fewer listings in a request than Tatum's does. */
  #pollSize = MAX_POLL_SIZE;
  /** Halves when a page is too heavy for the gateway, and creeps back. */
  #historySize = MAX_PAGE;

  constructor(gateway: Gateway, transactions: Transactions) {
    this.range = new HistoryRange(gateway);
    this.#gateway = gateway;
    this.#transactions = transactions;
  }

  get pollSize(): number {
    return this.#pollSize;
  }

  async list(since: Since, context: RequestContext): Promise<Listing> {
    const filters = filtersFor(since);
    if (filters.length === 1) return this.#page({ of: 'digests', filter: since, walk: START }, context);
    return orThrow(whole(await this.#firstPages(filters, context)));
  }

  async history(since: Since, context: RequestContext): Promise<Listing> {
    const pages = filtersFor(since).map((filter) =>
      this.#page({ of: 'history', filter, walk: START }, context),
    );
    return orThrow(whole(await Promise.all(pages)));
  }

  async poll(wallets: readonly Since[], context: RequestContext): Promise<(Listing | Error)[]> {
    const filters = wallets.map(filtersFor);
    const pages = await this.#firstPages(filters.flat(), context);
    return filters.map(({ length }) => whole(pages.splice(0, length)));
  }

  #firstPages(filters: readonly Filter[], context: RequestContext): Promise<(Listing | Error)[]> {
    return inHalves(filters, async (batch) => {
      if (batch.length > this.#pollSize) throw new TooLargeError('Too many listings for one request.');
      return this.#pollTogether(batch, { ...context, isDivisible: batch.length > 1 }).catch((error) => {
        if (error instanceof TooLargeError && !(error instanceof TooSlowError))
          this.#pollSize = Math.min(this.#pollSize, Math.ceil(batch.length / 2));
        throw error;
      });
    });
  }

  async #pollTogether(filters: readonly Filter[], context: RequestContext): Promise<(Listing | Error)[]> {
    let bounded = filters;
    const variables = (): Record<string, unknown> => {
      bounded = filters.map((filter) => this.#bounded(filter));
      return Object.fromEntries(bounded.map((filter, index) => [`w${index}`, toVariable(filter)]));
    };
    const reply = await this.#gateway.queryParts(
      pollQuery(await this.range.selection(), filters.length),
      variables,
      context,
    );
    const frame = {
      checkpoint: orThrow(partOf(reply, ['checkpoint'], headSchema)),
      serviceConfig: orThrow(partOf(reply, ['serviceConfig'], rangeSchema)),
    };
    return bounded.map((filter, index) => {
      const page = partOf(reply, [`w${index}`], digestPageSchema);
      return page instanceof Error
        ? page
        : this.#listing({ of: 'digests', filter, walk: START }, frame, page, context);
    });
  }

  async #page(place: Place, context: RequestContext): Promise<Listing> {
    const range = await this.range.selection();
    if (place.of === 'digests') return this.#ask(digestsQuery(range), place, context);
    const size = this.#historySize;
    try {
      const query = historyQuery(range, size, this.#transactions.fragment);
      const listing = await this.#ask(query, place, { ...context, isDivisible: size > 1 });
      this.#historySize = Math.min(this.#historySize + 1, MAX_PAGE);
      return listing;
    } catch (error) {
      if (!(error instanceof TooLargeError) || size === 1) throw error;
      this.#historySize = Math.min(this.#historySize, Math.floor(size / 2));
      return this.#page(place, context);
    }
  }

  async #ask(query: PageQuery, place: Place, context: RequestContext): Promise<Listing> {
    let { filter } = place;
    const variables = (): Record<string, unknown> => {
      filter = this.#bounded(place.filter);
      return { filter: toVariable(filter), after: place.walk.cursor };
    };
    const { transactions, ...frame } = await this.#gateway.query(query, variables, context);
    return this.#listing({ ...place, filter }, frame, transactions, context);
  }

  #bounded({ wallet, allowance, after }: Filter): Filter {
    return { wallet, allowance, after: this.#gateway.bound(after) ?? null };
  }

  #listing(place: Place, frame: Frame, page: Page<Node>, context: RequestContext): Listing {
    const { filter, walk } = place;
    const next = async (context: RequestContext): Promise<Listing> =>
      this.#page({ ...place, walk: stepPast(page, walk) }, context);
    // The range is that of senders' listings.
    const first = filter.allowance ? 0 : frame.serviceConfig;
    return {
      transactions: page.nodes.map((node) => this.#readable(node, filter, context)),
      head: frame.checkpoint,
      after: this.range.boundOf(filter.after, first, page.nodes[0]?.checkpoint),
      allowances: filter.allowance ? [filter.allowance] : [],
      next: page.pageInfo.hasNextPage ? next : undefined,
    };
  }

  /** JSON that came along is classified at once, so that it is soon let go: it is most of a backfill's memory. */
  #readable(node: Node, { wallet, allowance }: Filter, context: RequestContext): Readable {
    const { digest, checkpoint } = node;
    const funder = allowance && wallet;
    const read: Readable['read'] = (context) => this.#transactions.read(digest, context, funder);
    if (!node.json) return { digest, checkpoint, read };
    const classified = this.#transactions.classify(node.json, context, funder).catch((error: Error) => error);
    node.json = undefined;
    return {
      digest,
      checkpoint,
      async read(context) {
        const result = await classified;
        return result instanceof IncompleteError ? read(context) : orThrow(result);
      },
    };
  }
}

function filtersFor({ wallet, after, allowances }: Since): Filter[] {
  return [{ wallet, after }, ...allowances.map((allowance) => ({ wallet, after, allowance }))];
}

/** A wallet's listing from those of its filters. */
function whole(parts: (Listing | Error)[]): Listing | Error {
  const [only] = parts;
  if (only && parts.length === 1) return only;
  return parts.find((part) => part instanceof Error) ?? merged(parts as Listing[]);
}
