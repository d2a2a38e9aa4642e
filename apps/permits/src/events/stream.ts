import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';
import { permitEvents } from '@shadowright/shared';
import type { Caller } from '../access/caller.ts';
import type { Needs } from '../parts.ts';

/** Proxies close a connection that stays silent. */
const KEEP_ALIVE_MS = 15_000;

export type StreamNeeds = Needs<'bus' | 'credentials'>;

export interface Subscription {
  caller: Caller;
  /** Undefined for every wallet's events. */
  wallet: string | undefined;
  after: number;
  follows: boolean;
}

/** Permit events as server-sent events, for as long as the caller's token holds. */
export function eventStream({ bus, credentials }: StreamNeeds, subscription: Subscription): Readable {
  const { caller, wallet, after, follows } = subscription;
  const stream = new PassThrough();
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, bus.signal]);
  const end = (): void => ended.abort();
  stream.on('close', end);

  const holds = async (): Promise<boolean> => caller.role === 'operator' || !!(await credentials.get(caller));
  const stopListening = caller.role === 'operator' ? undefined : credentials.onRevoked(caller, end);
  const keepAlive = setInterval(() => {
    stream.write(':\n\n');
    holds().then((isValid) => isValid || end(), end);
  }, KEEP_ALIVE_MS);

  const relay = async (): Promise<void> => {
    // The first id lets a subscriber that is cut off before any event resume without a gap.
    stream.write(`retry: 1000\nid: ${after}\n\n`);
    const events = bus.read(permitEvents, {
      after,
      under: wallet,
      followUntil: follows ? signal : undefined,
    });
    for await (const { position, value } of events) {
      // The token is checked before each event, since news of its revocation on another replica can arrive later.
      if (!(await holds())) return;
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
      stopListening?.();
    });
  return stream;
}
