import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { BOARD_FOLDER } from './board-folder.ts';

/** Set on every answer. The page loads nothing from other hosts, and runs no inline script. */
export const SECURITY_HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-resource-policy': 'same-origin',
};

/** The Licence Board. It holds no data, so it needs no token. */
export async function servePage(http: FastifyInstance): Promise<void> {
  const root = fileURLToPath(BOARD_FOLDER);
  if (existsSync(root)) await http.register(fastifyStatic, { root });
  else http.get('/', async () => 'The Licence Board is not built. Run "npm run build", and start again.');
}
