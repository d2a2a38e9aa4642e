import { toAddress } from '@shadowright/core';
import { OWNER_TOKEN } from '@shadowright/shared';
import type { FastifyRequest } from 'fastify';
import { HttpError } from '../http/api.ts';
import type { Needs } from '../parts.ts';
import { type Access, type Caller, OPERATOR } from './caller.ts';
import { isSameSecret } from './tokens.ts';

const RANKS: Record<Access, number> = { open: 0, agent: 1, owner: 2, operator: 3 };

/** Gives the hook that lets a request through to its route, and says who sent it. */
export function gate({
  keys,
  credentials,
}: Needs<'keys' | 'credentials'>): (request: FastifyRequest) => Promise<void> {
  const operatorToken = keys.secret(OWNER_TOKEN);

  return async (request) => {
    const { access = 'operator' } = request.routeOptions.config;
    if (access === 'open') return;
    const token = bearerToken(request);
    const caller = isSameSecret(token, operatorToken) ? OPERATOR : await credentials.find(token);
    if (!caller) throw new HttpError(401, 'The token is not valid. It may have expired, or been revoked.');
    if (RANKS[caller.role] < RANKS[access]) throw new HttpError(403, `Only the ${access} may do this.`);
    const { address } = request.params as { address?: string };
    if (address !== undefined) refuseOtherWallet(caller, address);
    request.caller = caller;
  };
}

export function bearerToken({ headers }: FastifyRequest): string {
  if (headers.authorization) return headers.authorization.replace(/^bearer +/i, '');
  throw new HttpError(401, 'This needs a token, as "Authorization: Bearer <token>".');
}

/**
 * The refusal is the same whether the other wallet is watched or not. A SuiNS name is refused too: looking it up costs
 * the operator's credits, and it may point elsewhere by the time that the route looks.
 */
export function refuseOtherWallet({ role, wallet }: Caller, spelling: string): void {
  if (role === 'operator' || toAddress(spelling) === wallet) return;
  throw new HttpError(403, `This token is only for the wallet ${wallet}, named by that address.`);
}

/** Each token has limits of its own, so no agent can use up another's. The operator's has them for each wallet. */
export function rateLimitKey({ caller, params }: FastifyRequest): string {
  return caller?.id ?? toAddress((params as { address?: string }).address ?? '') ?? 'operator';
}
