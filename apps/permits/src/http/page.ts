import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { BOARD_FOLDER } from './board-folder.ts';

/** Set on every answer. The page runs no inline script, and talks to no other host but the demo's gateway. */
export function securityHeaders(demoGatewayUrl = ''): Record<string, string> {
  const policy = [
    "default-src 'none'",
    ...['script', 'style', 'font', 'worker', 'manifest'].map((kind) => `${kind}-src 'self'`),
    "img-src 'self' data:",
    `connect-src 'self' ${URL.parse(demoGatewayUrl)?.origin ?? ''}`.trim(),
    ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
  ];
  return {
    'content-security-policy': policy.join('; '),
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    'cross-origin-resource-policy': 'same-origin',
  };
}

/** The Licence Board. It holds no data, so it needs no token. */
export async function servePage(http: FastifyInstance): Promise<void> {
  const root = fileURLToPath(BOARD_FOLDER);
  if (existsSync(root)) await http.register(fastifyStatic, { root });
  else http.get('/', async () => 'The Licence Board is not built. Run "npm run build", and start again.');
}
