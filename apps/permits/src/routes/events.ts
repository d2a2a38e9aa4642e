import { permitEventSchema } from '@shadowright/core';
import { permitEvents, resolveWallet } from '@shadowright/shared';
import { z } from 'zod';
import type { Caller } from '../access/caller.ts';
import { refuseOtherWallet } from '../access/gate.ts';
import { eventStream, type StreamNeeds } from '../events/stream.ts';
import { type Api, HttpError } from '../http/api.ts';
import type { Needs } from '../parts.ts';

const position = z.coerce.number().int().nonnegative().optional();

const schema = {
  summary: 'Permit events as server-sent CloudEvents',
  querystring: z.object({
    wallet: z.string().optional().describe("By default the token's wallet, or for the operator every wallet"),
    after: position.describe('Start after the event with this id; 0 is the beginning. By default, start now'),
    follow: z.enum(['true', 'false']).default('true').describe('With false, end after the events so far'),
  }),
  headers: z.looseObject({ 'last-event-id': position }),
  response: {
    200: {
      description: 'In each message, `id` is the place to resume from and `data` is one of these, as JSON',
      content: { 'text/event-stream': { schema: permitEventSchema } },
    },
  },
};

export function eventRoutes(api: Api, needs: StreamNeeds & Needs<'directory'>): void {
  const { bus, directory } = needs;
  const open = new Map<string, number>();
  const count = (pool: string, change: number): void => {
    const streams = (open.get(pool) ?? 0) + change;
    if (streams > 0) open.set(pool, streams);
    else open.delete(pool);
  };

  /** Anyone can sign in with a new key, so those whose wallet is not watched share one limit. */
  const limitFor = (caller: Caller): { pool: string; most: number } => {
    if (caller.role === 'operator') return { pool: 'operator', most: 1000 };
    return directory.watches.has(caller.wallet)
      ? { pool: caller.id, most: 20 }
      : { pool: 'unwatched', most: 200 };
  };

  api.get(
    '/v1/events',
    { config: { access: 'agent' }, exposeHeadRoute: false, schema },
    async ({ caller, query, headers }, reply) => {
      const named = query.wallet ?? caller.wallet;
      if (named !== null) refuseOtherWallet(caller, named);
      const wallet = named === null ? undefined : await resolveWallet(bus, named);
      const follows = query.follow === 'true';
      const last = await bus.lastPosition(permitEvents);
      const asked = headers['last-event-id'] ?? query.after ?? (follows ? last : 0);
      // An id from beyond the end was issued before the bus was wiped.
      const after = asked > last ? 0 : asked;

      const { pool, most } = limitFor(caller);
      if ((open.get(pool) ?? 0) >= most) throw new HttpError(429, `${most} streams are open already.`);
      count(pool, 1);
      const stream = eventStream(needs, { caller, wallet, after, follows }).on('close', () =>
        count(pool, -1),
      );
      return reply
        .headers({
          'content-type': 'text/event-stream',
          'cache-control': 'no-store',
          connection: 'close',
          'shadowright-cursor': after,
        })
        .send(stream as never);
    },
  );
}
