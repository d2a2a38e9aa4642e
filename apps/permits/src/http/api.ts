import { pendingStarts, resolveWallet } from '@shadowright/shared';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';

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

/** For one of a wallet's agents, sign-ins and the like. */
export const itemParams = walletParams.extend({ id: z.string().max(100) });

export class HttpError extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

export type WalletAtNeeds = Needs<'bus' | 'wallets'>;

/** The wallet that a route names. */
export async function walletAt(
  { bus, wallets }: WalletAtNeeds,
  params: z.infer<typeof walletParams>,
): Promise<Wallet> {
  const address = await resolveWallet(bus, params.address);
  const wallet = await wallets.find(address);
  if (wallet) return wallet;
  if (await bus.get(pendingStarts, address))
    throw new HttpError(404, `${address} has no board yet: Walrus Memory is being read first.`);
  throw new HttpError(404, `${address} is not watched. Start with "shadowright watch".`);
}
