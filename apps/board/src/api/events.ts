import type { PermitEvent } from '@shadowright/core';
import { type EventSourceMessage, EventSourceParserStream } from 'eventsource-parser/stream';
import { Store } from '../store.ts';
import { queries } from './queries.ts';
import { send } from './request.ts';

const RECONNECT_MS = 2000;
/** A backfill raises events in bursts. One refresh serves all that arrive within this time. */
const BURST_MS = 400;

export const connection = new Store<'connecting' | 'live' | 'lost'>('connecting');
export const latestEvent = new Store<PermitEvent | null>(null);

let refreshDue = false;

/** Follows the permit events until aborted, resuming after every break. EventSource cannot send a token. */
export async function followEvents(signal: AbortSignal): Promise<void> {
  let cursor: string | null = null;

  const write = ({ id, data }: EventSourceMessage): void => {
    cursor = id ?? cursor;
    latestEvent.set(JSON.parse(data));
    refreshSoon();
  };
  const read = async (): Promise<void> => {
    const { body, headers } = await send('/events', {
      signal,
      headers: cursor ? { 'last-event-id': cursor } : {},
    });
    cursor = headers.get('shadowright-cursor');
    connection.set('live');
    await body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .pipeTo(new WritableStream({ write }));
  };

  while (!signal.aborted) {
    await read().catch(() => undefined);
    if (signal.aborted) return;
    connection.set('lost');
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

function refreshSoon(): void {
  if (refreshDue) return;
  refreshDue = true;
  setTimeout(() => {
    refreshDue = false;
    void queries.invalidateQueries(undefined, { cancelRefetch: false });
  }, BURST_MS);
}
