import { type FastifyInstance, fastify } from 'fastify';
import { Authenticator } from './authenticator.ts';
import type { Limiter } from './limiter.ts';
import { listingRoutes } from './listing.ts';
import { recallingRoutes } from './recalling.ts';
import { Refusal } from './refusal.ts';
import type { Backend } from './route.ts';
import { writingRoutes } from './writing.ts';

const VERSION = {
  relayerVersion: '0.1.0',
  apiVersion: '1.0.0',
  minSupportedSdk: { typescript: '0.0.4', python: '0.1.0', mcp: '0.0.1' },
  featureFlags: {
    'auth.accountBoundNonce': true,
    'auth.sealSessionHeader': true,
    'remember.asyncJobs': true,
    'remember.bulk': true,
  },
  deprecations: [],
  build: { commit: 'sandbox' },
};

export function relayerServer(backend: Backend, limiter: Limiter): FastifyInstance {
  const { account, faults } = backend;
  const authenticator = new Authenticator(account, backend);
  const server = fastify({ bodyLimit: 2 * 2 ** 20, forceCloseConnections: true });

  // The signature covers the exact bytes, so they are parsed only after it is checked.
  server.addContentTypeParser('application/json', { parseAs: 'string' }, (_, body, done) => done(null, body));
  server.addHook('onSend', async (_, reply) => {
    reply.header('date', new Date(authenticator.now()).toUTCString());
  });
  server.setErrorHandler((error, _, reply) => {
    if (error instanceof SyntaxError) return reply.code(400).send({ error: error.message });
    if (!(error instanceof Refusal)) throw error;
    return reply.code(error.status).headers(error.headers).send(error.body);
  });

  server.get('/version', () => VERSION);
  server.get('/config', () => {
    return {
      packageId: account.packageId,
      network: 'sandbox',
      suiTransport: 'grpc',
      rateLimitDisabled: false,
    };
  });
  server.get('/health', () => {
    const writes = faults.writesPaused ? 'paused' : 'ok';
    return { ...VERSION, status: 'ok', mode: 'sandbox', write_ready: !faults.writesPaused, writes };
  });

  for (const route of [...writingRoutes, ...recallingRoutes, ...listingRoutes]) {
    server.route<{ Body: string | undefined }>({
      method: route.method,
      url: route.url,
      async handler({ method, url, body = '', headers, params, query }, reply) {
        authenticator.checkSignature(method, url, body, headers);
        if (route.weight === 'read') limiter.chargeRead();
        else limiter.charge(route.weight);
        if (route.needsSession) await authenticator.checkSession(headers);
        const input = method === 'GET' ? Object.assign({}, query, params) : JSON.parse(body);
        return reply.code(route.status ?? 200).send(await route.answer(input, backend));
      },
    });
  }
  return server;
}
