import type { FastifyInstance } from 'fastify';
import type { Chain } from '../chain/chain.ts';
import { answer } from './answer.ts';
import { Faults } from './faults.ts';
import { FREE_PLAN } from './limits.ts';

export const PUBLIC_PATH = '/public/graphql';

const FROM_ANY_PAGE = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };

/** Stands in for Sui's public GraphQL, where a browser's wallet or an agent submits what it has signed. */
export function servePublicly(http: FastifyInstance, chain: Chain): void {
  const conditions = { limits: FREE_PLAN, faults: new Faults(1), floor: 0 };
  http.options(PUBLIC_PATH, (_, reply) => reply.code(204).headers(FROM_ANY_PAGE).send());
  http.post<{ Body: string }>(PUBLIC_PATH, async (request, reply) =>
    reply.headers(FROM_ANY_PAGE).send(await answer(request.body, chain, conditions)),
  );
}
