import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import { toAddress } from '@shadowright/core';
import { isLoopback, type Keyring, OWNER_TOKEN } from '@shadowright/shared';
import type { FastifyRequest } from 'fastify';
import { HttpError } from './api.ts';

/**
 * The least that a route needs. `agent`: the token of the wallet that the request names.
 * `local`: no token on loopback. `owner`, the default: the owner's token. Each includes those after it.
 */
export type Access = 'open' | 'agent' | 'local' | 'owner';
export type Role = Exclude<Access, 'open'>;

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    role: Role;
  }
}

export class Gate {
  readonly #ownerToken: string;
  readonly #agentSecret: string;
  readonly #onLoopback: boolean;

  constructor(keys: Keyring, host: string) {
    this.#ownerToken = keys.secret(OWNER_TOKEN);
    this.#agentSecret = keys.secret('agent-tokens');
    this.#onLoopback = isLoopback(host);
  }

  agentToken(wallet: string): string {
    return `agent.${wallet}.${createHmac('sha256', this.#agentSecret).update(wallet).digest('base64url')}`;
  }

  /** Without this, any web page could reach a loopback server through the browser of the person running it. */
  refuseForeign({ hostname, host, headers: { origin } }: FastifyRequest): void {
    if (!this.#onLoopback) return;
    if (!isLoopback(hostname))
      throw new HttpError(403, 'This server answers only to localhost. Set HOST to change that.');
    if (origin !== undefined && origin !== `http://${host}`)
      throw new HttpError(403, 'Other sites may not call this server.');
  }

  admit(request: FastifyRequest): void {
    const { access = 'owner' } = request.routeOptions.config;
    if (access === 'open') return;
    request.role = this.#roleOf(request);
    if (request.role === 'agent' && access !== 'agent') {
      throw new HttpError(403, "An agent's token can only read its wallet's licences and ask for a check.");
    }
    if (request.role === 'local' && access === 'owner')
      throw new HttpError(401, "This needs the owner's token.");
  }

  #roleOf({ headers, params, query, routeOptions }: FastifyRequest): Role {
    if (headers.authorization === undefined) {
      // A proxy on this machine makes every caller look local.
      const isProxied = 'x-forwarded-for' in headers || 'forwarded' in headers;
      if (this.#onLoopback && !isProxied) return 'local';
      throw new HttpError(401, 'This needs a token, as "Authorization: Bearer <token>".');
    }
    const token = headers.authorization.replace(/^bearer +/i, '');
    if (isSame(token, this.#ownerToken)) return 'owner';
    const wallet = token.split('.')[1] ?? '';
    if (!isSame(token, this.agentToken(wallet))) throw new HttpError(401, 'The token is not valid.');
    const named = (params as { address?: string }).address ?? (query as { wallet?: unknown }).wallet;
    if (routeOptions.config.access === 'agent' && toAddress(`${named}`) !== wallet) {
      throw new HttpError(403, `This token is for the wallet ${wallet} only.`);
    }
    return 'agent';
  }
}

function isSame(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}
