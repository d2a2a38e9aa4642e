import { fastifySwagger } from '@fastify/swagger';
import { problemSchema } from '@shadowright/shared/api';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Api } from './api.ts';

/** Serves a document of the routes that are added from here on, made from the schemas that validate them. */
export async function serveOpenApi(api: Api): Promise<void> {
  api.addHook('onRoute', (route) => {
    const { method, url, config, schema = {} } = route;
    const access = config?.access ?? 'operator';
    route.schema = {
      operationId: operationIdOf(`${method}`, url),
      ...schema,
      ...{ 'x-access': access },
      ...(access === 'open' && { security: [] }),
      response: { ...(schema.response as object), default: problemSchema },
    };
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
  api.get(
    '/openapi.json',
    { config: { access: 'agent' }, schema: { summary: 'This document', response: { 200: z.unknown() } } },
    async () => api.swagger(),
  );
}

/** `DELETE /v1/wallets/:address/agents/:id` is `deleteWalletAgent`: a plural before a parameter names one. */
function operationIdOf(method: string, url: string): string {
  const path = url.replace(/^\/(v1|\.well-known)|\.json$/g, '').replace(/s?\/:\w+/g, '');
  return method.toLowerCase() + path.replace(/\W+(\w)/g, (_, letter) => letter.toUpperCase());
}
