import { arrivals, resolveWallet } from '@shadowright/shared';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Book } from '../book.ts';
import type { Permits } from '../permits.ts';

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const walletParams = z.object({
  address: z.string().describe('An address in any spelling, or a SuiNS name'),
});

export class HttpError extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

/** The book of the wallet that a route names. */
export async function bookAt(permits: Permits, { address }: z.infer<typeof walletParams>): Promise<Book> {
  const wallet = await resolveWallet(permits.bus, address);
  const book = await permits.books.find(wallet);
  if (book) return book;
  if (await permits.bus.get(arrivals, wallet))
    throw new HttpError(404, `${wallet} has no board yet: Walrus Memory is being read first.`);
  throw new HttpError(404, `${wallet} is not watched. Start with "shadowright watch".`);
}
