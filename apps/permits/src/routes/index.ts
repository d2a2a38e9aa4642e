import { fastifyRateLimit } from '@fastify/rate-limit';
import { fastifySwagger } from '@fastify/swagger';
import { problemSchema } from '@shadowright/shared/api';
import type { FastifyError } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import type { Parts } from '../parts.ts';
import { Gate } from './access.ts';
import type { Api } from './api.ts';
import { checkRoutes } from './checks.ts';
import { controlRoutes } from './controls.ts';
import { eventRoutes } from './events.ts';
import { memoryRoutes } from './memories.ts';
import { SECURITY_HEADERS, servePage } from './page.ts';
import { policyRoutes } from './policy.ts';
import { portableRoutes } from './portable.ts';
import { problem, problemOf } from './problems.ts';
import { rateLimitStore } from './rate-limit-store.ts';
import { restoreRoutes } from './restore.ts';
import { scoutRoutes } from './scout.ts';
import { statusRoutes } from './status.ts';
import { walletRoutes } from './wallets.ts';

const ROUTES: ((api: Api, parts: Parts, gate: Gate) => void | Promise<void>)[] = [
  statusRoutes,
  walletRoutes,
  memoryRoutes,
  checkRoutes,
  controlRoutes,
  policyRoutes,
  eventRoutes,
  restoreRoutes,
  portableRoutes,
  scoutRoutes,
];

export async function serveApi(parts: Parts): Promise<void> {
  const { http, keys, host, log, settings } = parts;
  const gate = new Gate(keys, host);
  http.addHook('onRequest', async (request, reply) => {
    reply.headers(SECURITY_HEADERS);
    gate.refuseForeign(request);
  });
  http.setErrorHandler((error: FastifyError, { method, routeOptions }, reply) => {
    const { status, body } = problemOf(error);
    if (status === 500) log.error({ err: error, method, route: routeOptions.url }, 'A request failed.');
    return reply.code(status).send(body);
  });
  http.setNotFoundHandler((_, reply) =>
    reply.code(404).send(problem(404, 'No such route. See /openapi.json.').body),
  );
  await servePage(http);

  await http.register(async (api: Api) => {
    api.setValidatorCompiler(validatorCompiler);
    api.setSerializerCompiler(serializerCompiler);
    api.decorateRequest('role', 'agent');
    api.addHook('onRequest', async (request) => gate.admit(request));
    api.addHook('onRoute', ({ schema }) => {
      if (schema) schema.response = { ...(schema.response as object), default: problemSchema };
    });
    await api.register(fastifyRateLimit, {
      max: settings.REQUESTS_PER_MINUTE,
      timeWindow: 60_000,
      store: rateLimitStore(parts.clock),
    });
    await api.register(fastifySwagger, {
      transform: jsonSchemaTransform,
      openapi: {
        openapi: '3.1.0',
        info: { title: 'Shadowright', version: '1' },
        components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
        security: [{ token: [] }],
      },
    });
    api.get('/openapi.json', { config: { access: 'local' } }, async () => api.swagger());
    for (const routes of ROUTES) await routes(api, parts, gate);
  });
}
