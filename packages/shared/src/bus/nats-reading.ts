import type { Consumer, JsMsg } from '@nats-io/jetstream';

const BATCH = 256;

/** An ordered consumer's messages, as they come, until `signal`. */
export async function* follow(consumer: Consumer, signal: AbortSignal): AsyncGenerator<JsMsg> {
  const messages = await consumer.consume({ max_messages: BATCH, expires: 5000 });
  const stop = (): void => void messages.stop();
  signal.addEventListener('abort', stop);
  try {
    if (!signal.aborted) yield* messages;
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}

/**
 * An ordered consumer's messages up to the stream position `end`. The server's count of pending messages is only
 * a short cut: it can stay above zero for good when notes are replaced while they are being read.
 */
export async function* readThrough(consumer: Consumer, end: number): AsyncGenerator<JsMsg> {
  if ((await consumer.info(true)).num_pending === 0) return;
  for (let received = 1; received > 0; ) {
    const messages = await consumer.fetch({ max_messages: 8 * BATCH, expires: 1000 });
    received = 0;
    try {
      for await (const message of messages) {
        received += 1;
        yield message;
        if (message.seq >= end || message.info.pending === 0) return;
      }
    } finally {
      messages.stop();
    }
  }
}
