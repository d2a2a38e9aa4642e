import { fastifyRateLimit } from '@fastify/rate-limit';
import type { FastifyError } from 'fastify';
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { gate, rateLimitKey } from '../access/gate.ts';
import { guardMetrics } from '../access/metrics.ts';
import { refuseOtherSites } from '../access/origin.ts';
import { allowanceRoutes } from '../allowances/routes.ts';
import { choreRoutes } from '../chores/routes.ts';
import { grantRoutes } from '../grants/routes.ts';
import { overviewRoutes } from '../overview/routes.ts';
import type { Parts } from '../parts.ts';
import { requestRoutes } from '../requests/routes.ts';
import { agentRoutes } from '../routes/agents.ts';
import { checkRoutes } from '../routes/checks.ts';
import { controlRoutes } from '../routes/controls.ts';
import { eventRoutes } from '../routes/events.ts';
import { memoryRoutes } from '../routes/memories.ts';
import { nameRoutes } from '../routes/names.ts';
import { policyRoutes } from '../routes/policy.ts';
import { portableRoutes } from '../routes/portable.ts';
import { pushRoutes } from '../routes/push.ts';
import { restoreRoutes } from '../routes/restore.ts';
import { scoutRoutes } from '../routes/scout.ts';
import { signInRoutes } from '../routes/sign-in.ts';
import { signInListRoutes } from '../routes/sign-ins.ts';
import { statusRoutes } from '../routes/status.ts';
import { walletRoutes } from '../routes/wallets.ts';
import { watchingRoutes } from '../routes/watching.ts';
import { demoOf } from '../sign-in/demo.ts';
import type { Api } from './api.ts';
import { serveInstance } from './instance.ts';
import { serveOpenApi } from './openapi.ts';
import { securityHeaders, servePage } from './page.ts';
import { problem, problemOf } from './problems.ts';
import { rateLimitStore } from './rate-limit-store.ts';

const ROUTES: ((api: Api, parts: Parts) => void | Promise<void>)[] = [
  statusRoutes,
  signInRoutes,
  signInListRoutes,
  watchingRoutes,
  walletRoutes,
  nameRoutes,
  pushRoutes,
  overviewRoutes,
  memoryRoutes,
  checkRoutes,
  choreRoutes,
  allowanceRoutes,
  requestRoutes,
  grantRoutes,
  controlRoutes,
  agentRoutes,
  policyRoutes,
  eventRoutes,
  restoreRoutes,
  portableRoutes,
  scoutRoutes,
];

export async function serveApi(parts: Parts): Promise<void> {
  const { http, log, settings } = parts;
  const commonHeaders = securityHeaders(demoOf(parts)?.gatewayUrl);
  http.addHook('onRequest', async (request, reply) => {
    reply.headers(commonHeaders);
    refuseOtherSites(parts, request);
  });
  guardMetrics(parts);
  http.setErrorHandler((error: FastifyError, { method, routeOptions, headers }, reply) => {
    const { status, body } = problemOf(error);
    if (status === 500) log.error({ err: error, method, route: routeOptions.url }, 'A request failed.');
    const cause = headers.authorization ? ', error="invalid_token"' : '';
    if (status === 401) reply.header('www-authenticate', `Bearer realm="shadowright"${cause}`);
    return reply.code(status).send(body);
  });
  http.setNotFoundHandler((_, reply) =>
    reply.code(404).send(problem(404, 'No such route. See /openapi.json.').body),
  );
  await servePage(http);
  serveInstance(parts);

  await http.register(async (api: Api) => {
    api.setValidatorCompiler(validatorCompiler);
    api.setSerializerCompiler(serializerCompiler);
    api.decorateRequest('caller');
    api.addHook('onRequest', gate(parts));
    await api.register(fastifyRateLimit, {
      max: settings.REQUESTS_PER_MINUTE,
      timeWindow: 60_000,
      store: rateLimitStore(parts.clock),
      keyGenerator: rateLimitKey,
      // A limit that strangers share would let one of them lock owners out. Open routes do little, or limit themselves.
      allowList: ({ routeOptions }) => routeOptions.config.access === 'open',
    });
    await serveOpenApi(api);
    for (const routes of ROUTES) await routes(api, parts);
  });
}
