import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { permitEvents, resolveWallet } from '@shadowright/shared';
import { z } from 'zod';
import type { Needs } from '../parts.ts';
import { type Api, HttpError } from './api.ts';

const MAX_SUBSCRIBERS = 1000;
/** Proxies close a connection that stays silent. */
const KEEP_ALIVE_MS = 15_000;

const position = z.coerce.number().int().nonnegative().optional();

const schema = {
  summary: 'Permit events as server-sent CloudEvents',
  querystring: z.object({
    wallet: z.string().optional(),
    after: position.describe('Start after the event with this id; 0 is the beginning. By default, start now'),
    follow: z.enum(['true', 'false']).default('true').describe('With false, end after the events so far'),
  }),
  headers: z.looseObject({ 'last-event-id': position }),
};

export function eventRoutes(api: Api, needs: Needs<'bus'>): void {
  const { bus } = needs;
  let subscribers = 0;

  api.get(
    '/v1/events',
    { config: { access: 'agent' }, exposeHeadRoute: false, schema },
    async ({ query, headers }, reply) => {
      if (subscribers >= MAX_SUBSCRIBERS)
        throw new HttpError(429, `There are ${MAX_SUBSCRIBERS} subscribers already.`);
      const under = query.wallet === undefined ? undefined : await resolveWallet(needs.bus, query.wallet);
      const follows = query.follow === 'true';
      const last = await bus.lastPosition(permitEvents);
      const asked = headers['last-event-id'] ?? query.after ?? (follows ? last : 0);
      // An id from beyond the end was issued before the bus was wiped.
      const after = asked > last ? 0 : asked;

      const stream = new PassThrough();
      const left = new AbortController();
      const signal = AbortSignal.any([left.signal, bus.signal]);
      const keepAlive = setInterval(() => stream.write(':\n\n'), KEEP_ALIVE_MS);
      stream.on('close', () => left.abort());
      subscribers += 1;

      const relay = async (): Promise<void> => {
        // The first id lets a subscriber that is cut off before any event resume without a gap.
        stream.write(`retry: 1000\nid: ${after}\n\n`);
        for await (const { position, value } of bus.read(permitEvents, {
          after,
          under,
          followUntil: follows ? signal : undefined,
        })) {
          const hasRoom = stream.write(`id: ${position}\ndata: ${JSON.stringify(value)}\n\n`);
          if (!hasRoom) await once(stream, 'drain', { signal });
        }
      };
      relay()
        .then(
          () => stream.end(),
          () => stream.destroy(),
        )
        .finally(() => {
          clearInterval(keepAlive);
          subscribers -= 1;
        });
      return reply
        .headers({
          'content-type': 'text/event-stream',
          'cache-control': 'no-store',
          connection: 'close',
          'shadowright-cursor': after,
        })
        .send(stream);
    },
  );
}
