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

  list(since: Since, context: RequestContext): Promise<Listing> {
    return this.#page(DIGEST_PAGE, since, START, context);
  }

  history(since: Since, context: RequestContext): Promise<Listing> {
    return this.#page(HISTORY_PAGE, since, START, context);
  }

  poll(wallets: readonly Since[], context: RequestContext): Promise<(Listing | Error)[]> {
    return inHalves(wallets, async (batch) => {
      if (batch.length > this.#pollSize) throw new TooLargeError('Too many listings for one request.');
      return this.#pollTogether(batch, context).catch((error) => {
        if (error instanceof TooLargeError)
          this.#pollSize = Math.min(this.#pollSize, Math.ceil(batch.length / 2));
        throw error;
      });
    });
  }

  async #page(query: PageQuery, since: Since, walk: Walk, context: RequestContext): Promise<Listing> {
    let bounded = since;
    const variables = (): Record<string, unknown> => {
      bounded = this.#bounded(since);
      return { filter: filterOf(bounded), after: walk.cursor };
    };
    const { checkpoint, transactions } = await this.#gateway.query(query, variables, context);
    return this.#listing(query, bounded, walk, checkpoint, transactions, context);
  }

  async #pollTogether(wallets: readonly Since[], context: RequestContext): Promise<(Listing | Error)[]> {
    let bounded = wallets;
    const variables = (): Record<string, unknown> => {
      bounded = wallets.map((since) => this.#bounded(since));
      return Object.fromEntries(bounded.map((since, index) => [`w${index}`, filterOf(since)]));
    };
    const reply = await this.#gateway.queryParts(pollQuery(wallets.length), variables, context);
    const head = orThrow(partOf(reply, ['checkpoint'], headSchema));
    return bounded.map((since, index) => {
      const page = partOf(reply, [`w${index}`], digestPageSchema);
      return page instanceof Error ? page : this.#listing(DIGEST_PAGE, since, START, head, page, context);
    });
  }

  #bounded({ wallet, after }: Since): Since {
    return { wallet, after: this.#gateway.bound(after) ?? null };
  }

  #listing(
    query: PageQuery,
    since: Since,
    walk: Walk,
    head: Head,
    page: Page<Node>,
    context: RequestContext,
  ): Listing {
    const next = async (context: RequestContext): Promise<Listing> =>
      this.#page(query, since, stepPast(page, walk), context);
    const transactions = page.nodes.map((node) => this.#readable(node, context));
    return { transactions, head, after: since.after, next: page.pageInfo.hasNextPage ? next : undefined };
  }

  /** JSON that came along is classified at once, so that it is soon let go: it is most of a backfill's memory. */
  #readable(node: Node, context: RequestContext): Readable {
    const { digest, checkpoint } = node;
    if (!node.json)
      return { digest, checkpoint, read: (context) => this.#transactions.read(digest, context) };
    const classified = this.#transactions.classify(node.json, context).catch((error: Error) => error);
    node.json = undefined;
    return { digest, checkpoint, read: async () => orThrow(await classified) };
  }
}

function filterOf({ wallet, after }: Since): object {
  return { sentAddress: wallet, afterCheckpoint: after ?? undefined };
}
