import { digestSchema } from '@shadowright/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import {
  compact,
  HEAD,
  headSchema,
  inHalves,
  MAX_PAGE,
  type Operation,
  operation,
  PAGE_INFO,
  pageInfoSchema,
} from '../gateway/operation.ts';
import { type Page, START, stepPast, type Walk } from '../gateway/pages.ts';
import { partOf } from '../gateway/reply.ts';
import { orThrow, TooLargeError } from '../source/errors.ts';
import { merged } from '../source/merge.ts';
import type { RequestContext } from '../source/purposes.ts';
import {
  type Head,
  type Listed,
  type Listing,
  MAX_POLL_SIZE,
  POLL_PAGE,
  type Readable,
  type Since,
  type Source,
} from '../source/source.ts';
import { TRANSACTION, type Transactions } from './transactions.ts';

const DIGESTS = `fragment D on TransactionConnection {
  ${PAGE_INFO} nodes { digest effects { checkpoint { sequenceNumber } } }
}`;

/** What the wallet sent, or else what used one of its allowances. */
interface Filter {
  wallet: string;
  allowance?: string | undefined;
  after: number | null;
}

/** A page of whole transactions has their JSON too. */
type Node = Listed & { json?: unknown };
type PageQuery = Operation<{ checkpoint: Head; transactions: Page<Node> }>;

const nodeSchema = z.looseObject({
  digest: digestSchema,
  effects: z.looseObject({ checkpoint: z.looseObject({ sequenceNumber: z.int() }) }),
});

function listed({ digest, effects }: z.infer<typeof nodeSchema>): Listed {
  return { digest, checkpoint: effects.checkpoint.sequenceNumber };
}

const digestPageSchema = z.object({ pageInfo: pageInfoSchema, nodes: z.array(nodeSchema.transform(listed)) });
const historyPageSchema = digestPageSchema.extend({
  nodes: z.array(nodeSchema.transform((json) => ({ ...listed(json), json }))),
});

const DIGEST_PAGE = operation(
  `query Digests($filter: TransactionFilter!, $after: String) {
    ${HEAD} transactions(filter: $filter, first: ${POLL_PAGE}, after: $after) { ...D }
  } ${DIGESTS}`,
  z.object({ checkpoint: headSchema, transactions: digestPageSchema }),
);

const HISTORY_PAGE = operation(
  `query History($filter: TransactionFilter!, $after: String) {
    ${HEAD} transactions(filter: $filter, first: ${MAX_PAGE}, after: $after) { ${PAGE_INFO} nodes { ...Tx } }
  } ${TRANSACTION}`,
  z.object({ checkpoint: headSchema, transactions: historyPageSchema }),
);

function pollQuery(wallets: number): string {
  const names = Array.from({ length: wallets }, (_, index) => `w${index}`);
  const variables = names.map((name) => `$${name}: TransactionFilter!`);
  const fields = names.map((name) => `${name}: transactions(filter: $${name}, first: ${POLL_PAGE}) { ...D }`);
  return compact(`query Poll(${variables}) { ${HEAD} ${fields.join(' ')} } ${DIGESTS}`);
}

/** Lists wallets' transactions through the GraphQL gateway. */
export class Listings implements Source {
  readonly #gateway: Gateway;
  readonly #transactions: Transactions;
  /** Shrinks if this gateway allows fewer listings in a request than Tatum's does. */
  #pollSize = MAX_POLL_SIZE;

  constructor(gateway: Gateway, transactions: Transactions) {
    this.#gateway = gateway;
    this.#transactions = transactions;
  }

  get pollSize(): number {
    return this.#pollSize;
  }

  async list(since: Since, context: RequestContext): Promise<Listing> {
    const filters = filtersFor(since);
    if (filters.length === 1) return this.#page(DIGEST_PAGE, since, START, context);
    return orThrow(whole(await this.#firstPages(filters, context)));
  }

  async history(since: Since, context: RequestContext): Promise<Listing> {
    const pages = filtersFor(since).map((filter) => this.#page(HISTORY_PAGE, filter, START, context));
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
      return this.#pollTogether(batch, context).catch((error) => {
        if (error instanceof TooLargeError)
          this.#pollSize = Math.min(this.#pollSize, Math.ceil(batch.length / 2));
        throw error;
      });
    });
  }

  async #page(query: PageQuery, filter: Filter, walk: Walk, context: RequestContext): Promise<Listing> {
    let bounded = filter;
    const variables = (): Record<string, unknown> => {
      bounded = this.#bounded(filter);
      return { filter: toVariable(bounded), after: walk.cursor };
    };
    const { checkpoint, transactions } = await this.#gateway.query(query, variables, context);
    return this.#listing(query, bounded, walk, checkpoint, transactions, context);
  }

  async #pollTogether(filters: readonly Filter[], context: RequestContext): Promise<(Listing | Error)[]> {
    let bounded = filters;
    const variables = (): Record<string, unknown> => {
      bounded = filters.map((filter) => this.#bounded(filter));
      return Object.fromEntries(bounded.map((filter, index) => [`w${index}`, toVariable(filter)]));
    };
    const reply = await this.#gateway.queryParts(pollQuery(filters.length), variables, context);
    const head = orThrow(partOf(reply, ['checkpoint'], headSchema));
    return bounded.map((filter, index) => {
      const page = partOf(reply, [`w${index}`], digestPageSchema);
      return page instanceof Error ? page : this.#listing(DIGEST_PAGE, filter, START, head, page, context);
    });
  }

  #bounded({ wallet, allowance, after }: Filter): Filter {
    return { wallet, allowance, after: this.#gateway.bound(after) ?? null };
  }

  #listing(
    query: PageQuery,
    filter: Filter,
    walk: Walk,
    head: Head,
    page: Page<Node>,
    context: RequestContext,
  ): Listing {
    const next = async (context: RequestContext): Promise<Listing> =>
      this.#page(query, filter, stepPast(page, walk), context);
    return {
      transactions: page.nodes.map((node) => this.#readable(node, filter, context)),
      head,
      after: filter.after,
      allowances: filter.allowance ? [filter.allowance] : [],
      next: page.pageInfo.hasNextPage ? next : undefined,
    };
  }

  /** JSON that came along is classified at once, so that it is soon let go: it is most of a backfill's memory. */
  #readable(node: Node, { wallet, allowance }: Filter, context: RequestContext): Readable {
    const { digest, checkpoint } = node;
    const funder = allowance && wallet;
    if (!node.json)
      return { digest, checkpoint, read: (context) => this.#transactions.read(digest, context, funder) };
    const classified = this.#transactions.classify(node.json, context, funder).catch((error: Error) => error);
    node.json = undefined;
    return { digest, checkpoint, read: async () => orThrow(await classified) };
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

function toVariable({ wallet, allowance, after }: Filter): object {
  return {
    ...(allowance ? { affectedObject: allowance } : { sentAddress: wallet }),
    afterCheckpoint: after ?? undefined,
  };
}
