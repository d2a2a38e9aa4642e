import { once } from 'node:events';
import type { Consumer, JsMsg } from '@nats-io/jetstream';
import type { Requests } from './requests.ts';

/** How soon another replica gets a message whose handler died. Living handlers keep extending it. */
export const ACK_WAIT_MS = 4000;

export interface Consuming {
  consumer: Consumer;
  inFlight: number;
  /** Resolves to the delay after which the message should come again, or to nothing when it is done with. */
  handle(message: JsMsg): Promise<number | undefined>;
  requests: Requests;
  signal: AbortSignal;
}

/** Handles and acknowledges a durable consumer's messages until `signal`, and then finishes those under way. */
export async function consumeUntilAborted({
  consumer,
  inFlight,
  handle,
  requests,
  signal,
}: Consuming): Promise<void> {
  const running = new Map<JsMsg, Promise<void>>();
  const settle = async (message: JsMsg): Promise<void> => {
    const retryInMs = await handle(message);
    running.delete(message);
    requests.later(() => {
      try {
        if (retryInMs === undefined) message.ack();
        else message.nak(retryInMs);
      } catch {
        // The connection has closed, and the message will come again.
      }
    });
  };
  const messages = await consumer.consume({
    max_messages: Math.min(inFlight, 256),
    expires: 2000,
    callback: (message) => void running.set(message, settle(message)),
  });
  const heartbeat = setInterval(() => {
    for (const message of running.keys()) message.working();
  }, ACK_WAIT_MS / 3);
  const failure = await Promise.race([messages.closed(), signal.aborted || once(signal, 'abort')]);
  await messages.close();
  await Promise.allSettled(running.values());
  clearInterval(heartbeat);
  if (failure instanceof Error) throw failure;
}
