import type { AddressInfo } from 'node:net';
import { isLoopback } from '@shadowright/shared';
import type { FastifyRequest } from 'fastify';
import { HttpError } from '../http/api.ts';
import type { Needs } from '../parts.ts';

export type OriginNeeds = Needs<'host' | 'http' | 'settings'>;

/** The host at which owners open the board. It never comes from a request, whose `Host` header anyone can write. */
export function boardHost({ http, settings }: OriginNeeds): string {
  if (settings.BOARD_URL) return new URL(settings.BOARD_URL).host;
  const { address, family, port } = http.server.address() as AddressInfo;
  if (['0.0.0.0', '::'].includes(address)) return `127.0.0.1:${port}`;
  return `${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

/** Keeps other sites from reaching a loopback server through the browser of the person who runs it. */
export function refuseOtherSites(
  needs: OriginNeeds,
  { hostname, host, headers: { origin } }: FastifyRequest,
): void {
  if (!isLoopback(needs.host)) return;
  const board = URL.parse(needs.settings.BOARD_URL ?? '');
  if (!isLoopback(hostname) && host !== board?.host)
    throw new HttpError(403, 'This server answers only to localhost. Set BOARD_URL or HOST to change that.');
  if (origin !== undefined && origin !== `http://${host}` && origin !== board?.origin)
    throw new HttpError(403, 'Other sites may not call this server.');
}
