import type { Credential } from './streams.ts';

export const OPERATOR = { role: 'operator', wallet: null, id: null, name: null, expiresAt: null } as const;

/** Who sent a request. Only the operator has no wallet. */
export type Caller = typeof OPERATOR | Credential;

/**
 * The least that a route needs. `open`: nothing. `agent`: the wallet's agent, its owner or the operator. `owner`: the
 * wallet's owner or the operator. `operator` is the default. The wallet is the path's `:address`; a route without one
 * must itself keep to `caller.wallet`.
 */
export type Access = 'open' | 'agent' | 'owner' | 'operator';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    /** Not set on an `open` route. */
    caller: Caller;
  }
}

export function maySee({ role, wallet }: Caller, address: string): boolean {
  return role === 'operator' || wallet === address;
}
