import { EventSourceParserStream } from 'eventsource-parser/stream';
import { isFinal } from './send.ts';

const RECONNECT_MS = 1000;

export interface EventStreamOptions {
  /** Requests the events after this cursor, or from now on if there is none. */
  open(after: number | undefined): Promise<Response>;
  after?: number | undefined;
  /** With false, end with the first response. */
  follow?: boolean | undefined;
  signal?: AbortSignal | undefined;
  onConnection?(state: 'live' | 'lost'): void;
}

/**
 * Server-sent events in order, resumed after each break. It throws only what trying again cannot mend.
 * The browser's `EventSource` is no use here, since it cannot send a token.
 */
export async function* readEventStream<Event>(
  options: EventStreamOptions,
): AsyncGenerator<{ event: Event; cursor: number }> {
  const { open, follow = true, signal, onConnection } = options;
  let cursor = options.after;
  while (!signal?.aborted) {
    try {
      const response = await open(cursor);
      cursor = Number(response.headers.get('shadowright-cursor'));
      onConnection?.('live');
      for await (const { id, data } of messagesOf(response)) {
        cursor = Number(id);
        yield { event: JSON.parse(data), cursor };
      }
      if (!follow) return;
    } catch (error) {
      if (signal?.aborted) return;
      if (isFinal(error) || !follow) throw error;
    }
    onConnection?.('lost');
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

/** Through a reader, because Safari cannot iterate over a stream. */
async function* messagesOf({ body }: Response): AsyncGenerator<{ id?: string | undefined; data: string }> {
  if (!body) return;
  const reader = body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}
