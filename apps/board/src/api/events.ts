import { readEventStream } from '@shadowright/client/http';
import type { PermitEvent } from '@shadowright/core';
import { Store } from '../store.ts';
import { refresh } from './queries.ts';
import { send } from './request.ts';

/** A backfill raises events in bursts. One refresh serves all that arrive within this time. */
const BURST_MS = 400;

export const connection = new Store<'connecting' | 'live' | 'lost'>('connecting');
export const latestEvent = new Store<PermitEvent | null>(null);

let refreshDue = false;

/** Follows the permit events until aborted, or until the sign-in ends. */
export async function followEvents(signal: AbortSignal): Promise<void> {
  const events = readEventStream<PermitEvent>({
    open: (after) =>
      send('/events', { signal, headers: after === undefined ? {} : { 'last-event-id': `${after}` } }),
    onConnection: (state) => connection.set(state),
    signal,
  });
  try {
    for await (const { event } of events) {
      latestEvent.set(event);
      refreshSoon();
    }
  } catch {
    connection.set('lost');
  }
}

function refreshSoon(): void {
  if (refreshDue) return;
  refreshDue = true;
  setTimeout(() => {
    refreshDue = false;
    void refresh({ cancelRefetch: false });
  }, BURST_MS);
}
