import { z } from 'zod';
import { TooLargeError } from '../source/errors.ts';
import type { Head } from '../source/source.ts';

/** The most that one page may hold, in nested connections too. */
export const MAX_PAGE = 50;
/** Each listing is a "rich" query, of which a request may hold 21. */
export const MAX_LISTINGS = 20;
const MAX_REQUEST_BYTES = 5000;

export interface Operation<T> {
  text: string;
  /** Reads the reply's `data`. */
  schema: z.ZodType<T>;
}

/** A function is called for each attempt, so that a retry can use a history floor that was just learnt. */
export type Variables = Record<string, unknown> | (() => Record<string, unknown>);

/** Drops the white space, which counts against the request's size. */
export function compact(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/ ?([{}():,]) ?/g, '$1')
    .trim();
}

export function operation<T>(text: string, schema: z.ZodType<T>): Operation<T> {
  return { text: compact(text), schema };
}

/** Refuses here what the server would refuse at a price. A transaction to simulate has its own allowance. */
export function requestBody(query: string, given: Variables): string {
  const variables = typeof given === 'function' ? given() : given;
  const body = JSON.stringify({ query, variables });
  if (Buffer.byteLength(body) > MAX_REQUEST_BYTES && !query.includes('simulateTransaction')) {
    throw new TooLargeError(`A request may hold at most ${MAX_REQUEST_BYTES} bytes.`);
  }
  return body;
}

/** Asks about a batch, and about each half of it in turn if that was too much. Results keep the batch's order. */
export async function inHalves<Item, Result>(
  items: readonly Item[],
  ask: (items: readonly Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  try {
    return await ask(items);
  } catch (error) {
    if (!(error instanceof TooLargeError) || items.length < 2) throw error;
    const middle = Math.ceil(items.length / 2);
    return [...(await inHalves(items.slice(0, middle), ask)), ...(await inHalves(items.slice(middle), ask))];
  }
}

export const HEAD = 'checkpoint { sequenceNumber timestamp epoch { epochId } }';

export const headSchema = z
  .object({
    sequenceNumber: z.int(),
    timestamp: z.iso.datetime({ offset: true }),
    epoch: z.object({ epochId: z.int() }),
  })
  .transform(
    ({ sequenceNumber, timestamp, epoch }): Head => ({
      checkpoint: sequenceNumber,
      at: Date.parse(timestamp),
      epoch: epoch.epochId,
    }),
  );

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
export const pageInfoSchema = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullish() });
export type PageInfo = z.infer<typeof pageInfoSchema>;
