import type { Bus } from '@shadowright/bus';
import { type FastifyInstance, fastify } from 'fastify';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { ServiceName } from './service.ts';

const MAX_BODY_BYTES = 256 * 1024;

/** A server with `/healthz` (the process lives), `/readyz` (it can work) and `/metrics`. */
export function serverWithProbes(bus: Bus, metrics: Registry): FastifyInstance {
  const http = fastify({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: 120_000,
    routerOptions: { maxParamLength: 300 },
  });
  http.get('/healthz', async () => ({ status: 'ok' }));
  http.get('/readyz', async (_, reply) => {
    const ready = bus.isReady();
    return reply.code(ready ? 200 : 503).send({ status: ready ? 'ready' : 'not ready' });
  });
  http.get('/metrics', async (_, reply) => reply.type(metrics.contentType).send(await metrics.metrics()));
  return http;
}

export function processMetrics(services: readonly ServiceName[]): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 200 });
  // Gauges that are named like counters, which promtool refuses.
  for (const name of ['handles', 'requests', 'resources'])
    registry.removeSingleMetric(`nodejs_active_${name}_total`);
  const running = new Gauge({
    name: 'shadowright_service_up',
    help: 'One for each service that this process runs.',
    labelNames: ['service'],
    registers: [registry],
  });
  for (const service of services) running.set({ service }, 1);
  return registry;
}
