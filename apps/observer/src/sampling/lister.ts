import type { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { compact, HEAD, headSchema, MAX_LISTINGS, MAX_PAGE, requestBody } from '../gateway/operation.ts';
import { partOf } from '../gateway/reply.ts';
import { orThrow, TooLargeError, TooSlowError } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';
import type { Head } from '../source/source.ts';

/** When this many pages fail together and none succeeds, the fault is the gateway's and not a wallet's. */
const GATEWAY_FAILURES = 5;

/** The newest page of a listing, or the one that ends at `cursor`. */
export interface Wanted {
  filter: Record<string, string | number | undefined>;
  after?: number | null;
  cursor?: string | null;
}

export interface Listing<Page> {
  field: 'events' | 'transactions';
  /** Defines the fragment `Page` on the field's connection. */
  fragment(): string;
  schema: z.ZodType<Page>;
}

/** Reads pages of one kind, many to a request, since a request costs the same whatever it returns. */
export class Lister<Page> {
  readonly #gateway: Gateway;
  readonly #listing: Listing<Page>;
  /** Shrinks if this gateway takes less in a request than Tatum's does. */
  #perRequest = MAX_LISTINGS;

  constructor(gateway: Gateway, listing: Listing<Page>) {
    this.#gateway = gateway;
    this.#listing = listing;
  }

  /** As many of the first wanted pages as one request holds. A page that failed is null. */
  async read(
    wanted: readonly Wanted[],
    context: RequestContext,
  ): Promise<{ head: Head; pages: (Page | null)[] }> {
    const batch = wanted.slice(0, this.#perRequest);
    while (batch.length > 1 && !this.#fits(batch)) batch.pop();
    try {
      const reply = await this.#gateway.queryParts(this.#query(batch), () => this.#variables(batch), {
        ...context,
        isDivisible: batch.length > 1,
      });
      const head = orThrow(partOf(reply, ['checkpoint'], headSchema));
      const pages = batch.map((_, index) => partOf(reply, [`p${index}`], this.#listing.schema));
      if (pages.length >= GATEWAY_FAILURES && pages.every((page) => page instanceof Error)) throw pages[0];
      return { head, pages: pages.map((page) => (page instanceof Error ? null : page)) };
    } catch (error) {
      if (!(error instanceof TooLargeError) || batch.length < 2) throw error;
      const half = Math.ceil(batch.length / 2);
      if (!(error instanceof TooSlowError)) this.#perRequest = half;
      return this.read(batch.slice(0, half), context);
    }
  }

  #fits(batch: readonly Wanted[]): boolean {
    try {
      requestBody(this.#query(batch), this.#variables(batch));
      return true;
    } catch {
      return false;
    }
  }

  #query(batch: readonly Wanted[]): string {
    const { field, fragment } = this.#listing;
    const filterType = field === 'events' ? 'EventFilter' : 'TransactionFilter';
    const variables = batch.map(
      ({ cursor }, n) => `$f${n}: ${filterType}!${cursor ? `, $c${n}: String` : ''}`,
    );
    const fields = batch.map(
      ({ cursor }, n) =>
        `p${n}: ${field}(filter: $f${n}, last: ${MAX_PAGE}${cursor ? `, before: $c${n}` : ''}) { ...Page }`,
    );
    return compact(`query Sample(${variables}) { ${HEAD} ${fields.join(' ')} } ${fragment()}`);
  }

  #variables(batch: readonly Wanted[]): Record<string, unknown> {
    return Object.fromEntries(
      batch.flatMap(({ filter, after, cursor }, n) => [
        [`f${n}`, { ...filter, afterCheckpoint: this.#gateway.bound(after) }],
        [`c${n}`, cursor ?? undefined],
      ]),
    );
  }
}
