import { digestSchema } from '@shadowright/core';
import { z } from 'zod';
import type { Errand } from '../gateway/errand.ts';
import { type GatewayError, TooLargeError } from '../gateway/errors.ts';
import type { Gateway } from '../gateway/gateway.ts';
import {
  compact,
  HEAD,
  type Head,
  headSchema,
  inHalves,
  MAX_LISTINGS,
  MAX_PAGE,
  type Operation,
  operation,
  PAGE_INFO,
  pageInfoSchema,
} from '../gateway/operation.ts';
import type { Page } from '../gateway/pages.ts';
import { orThrow, partOf } from '../gateway/reply.ts';
import { TRANSACTION } from './transactions.ts';

/** A wallet with more than this to tell is cheaper to read by whole pages. */
export const POLL_PAGE = 10;

const DIGESTS = `fragment D on TransactionConnection {
  ${PAGE_INFO} nodes { digest effects { checkpoint { sequenceNumber } } }
}`;

/** Asks for what a wallet sent after a checkpoint; with null, for all that the gateway has. */
export interface Since {
  wallet: string;
  after: number | null;
}

export interface Listed {
  digest: string;
  checkpoint: number;
}

/** A page of one wallet's transactions, in chain order. */
export interface Listing<Node extends Listed = Listed> extends Page<Node> {
  head: Head;
  /** The bound that was really used, which the history floor may have raised. */
  after: number | null;
}

type PageQuery<Node> = Operation<{ checkpoint: Head; transactions: Page<Node> }>;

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

/** Lists what wallets have sent. */
export class Listings {
  readonly #gateway: Gateway;
  /** Shrinks if this gateway allows fewer listings in a request than Tatum's does. */
  #perRequest = MAX_LISTINGS;

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
  }

  get perRequest(): number {
    return this.#perRequest;
  }

  digests(since: Since, cursor: string | null, errand: Errand): Promise<Listing> {
    return this.#page(DIGEST_PAGE, since, cursor, errand);
  }

  /** A page of whole transactions. */
  history(since: Since, cursor: string | null, errand: Errand): Promise<Listing<Listed & { json: unknown }>> {
    return this.#page(HISTORY_PAGE, since, cursor, errand);
  }

  /** The first page of digests for several wallets in one request. One wallet's failure leaves the others good. */
  poll(wallets: readonly Since[], errand: Errand): Promise<(Listing | GatewayError)[]> {
    return inHalves(wallets, async (batch) => {
      if (batch.length > this.#perRequest) throw new TooLargeError('Too many listings for one request.');
      return this.#pollTogether(batch, errand).catch((error) => {
        if (error instanceof TooLargeError)
          this.#perRequest = Math.min(this.#perRequest, Math.ceil(batch.length / 2));
        throw error;
      });
    });
  }

  async #page<Node extends Listed>(
    query: PageQuery<Node>,
    since: Since,
    cursor: string | null,
    errand: Errand,
  ): Promise<Listing<Node>> {
    let after = since.after;
    const variables = (): Record<string, unknown> => {
      after = this.#gateway.bound(since.after) ?? null;
      return { filter: filterOf({ ...since, after }), after: cursor };
    };
    const { checkpoint, transactions } = await this.#gateway.query(query, variables, errand);
    return { ...transactions, head: checkpoint, after };
  }

  async #pollTogether(wallets: readonly Since[], errand: Errand): Promise<(Listing | GatewayError)[]> {
    let bounded = wallets;
    const variables = (): Record<string, unknown> => {
      bounded = wallets.map(({ wallet, after }) => ({ wallet, after: this.#gateway.bound(after) ?? null }));
      return Object.fromEntries(bounded.map((since, index) => [`w${index}`, filterOf(since)]));
    };
    const reply = await this.#gateway.queryParts(pollQuery(wallets.length), variables, errand);
    const head = orThrow(partOf(reply, ['checkpoint'], headSchema));
    return bounded.map(({ after }, index) => {
      const page = partOf(reply, [`w${index}`], digestPageSchema);
      return page instanceof Error ? page : { ...page, head, after };
    });
  }
}

function filterOf({ wallet, after }: Since): object {
  return { sentAddress: wallet, afterCheckpoint: after ?? undefined };
}
