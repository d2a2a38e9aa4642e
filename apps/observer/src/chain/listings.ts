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
  /** As the gateway gave it: the whole transaction on a page of history, and little else in a poll. */
  json: unknown;
}

/** A page of one wallet's transactions, in chain order. */
export interface Listing extends Page<Listed> {
  head: Head;
  /** The bound that was really used, which the history floor may have raised. */
  after: number | null;
}

const listedSchema = z
  .looseObject({
    digest: digestSchema,
    effects: z.looseObject({ checkpoint: z.looseObject({ sequenceNumber: z.int() }) }),
  })
  .transform(
    (json): Listed => ({ digest: json.digest, checkpoint: json.effects.checkpoint.sequenceNumber, json }),
  );
const pageSchema = z.object({ pageInfo: pageInfoSchema, nodes: z.array(listedSchema) });

const pageQuery = (name: string, first: number, selection: string, fragment: string) =>
  operation(
    `query ${name}($filter: TransactionFilter!, $after: String) {
      ${HEAD} transactions(filter: $filter, first: ${first}, after: $after) { ${selection} }
    } ${fragment}`,
    z.object({ checkpoint: headSchema, transactions: pageSchema }),
  );

const PAGE_OF = {
  digests: pageQuery('Digests', POLL_PAGE, '...D', DIGESTS),
  history: pageQuery('History', MAX_PAGE, `${PAGE_INFO} nodes { ...Tx }`, TRANSACTION),
};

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

  async page(
    of: keyof typeof PAGE_OF,
    since: Since,
    cursor: string | null,
    errand: Errand,
  ): Promise<Listing> {
    let after = since.after;
    const variables = (): Record<string, unknown> => {
      after = this.#gateway.bound(since.after) ?? null;
      return { filter: filterOf({ ...since, after }), after: cursor };
    };
    const { checkpoint, transactions } = await this.#gateway.query(PAGE_OF[of], variables, errand);
    return { ...transactions, head: checkpoint, after };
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

  async #pollTogether(wallets: readonly Since[], errand: Errand): Promise<(Listing | GatewayError)[]> {
    let bounded = wallets;
    const variables = (): Record<string, unknown> => {
      bounded = wallets.map(({ wallet, after }) => ({ wallet, after: this.#gateway.bound(after) ?? null }));
      return Object.fromEntries(bounded.map((since, index) => [`w${index}`, filterOf(since)]));
    };
    const reply = await this.#gateway.queryParts(pollQuery(wallets.length), variables, errand);
    const head = orThrow(partOf(reply, ['checkpoint'], headSchema));
    return bounded.map(({ after }, index) => {
      const page = partOf(reply, [`w${index}`], pageSchema);
      return page instanceof Error ? page : { ...page, head, after };
    });
  }
}

function filterOf({ wallet, after }: Since): object {
  return { sentAddress: wallet, afterCheckpoint: after ?? undefined };
}
