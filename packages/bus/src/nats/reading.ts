import type { Consumer, JsMsg } from '@nats-io/jetstream';

/** How long after its expiry a pull may stay open before its server counts as lost. */
const GRACE_MS = 2000;
const MAX_FAILURES_IN_A_ROW = 3;

export interface Reading {
  /** Makes a short-lived consumer that starts after this position. */
  open(after: number): Promise<Consumer>;
  after: number;
  /** A signal to follow the stream until, or a test of whether a read that has come this far is whole. */
  until: AbortSignal | ((position: number, pending: number) => boolean);
}

/**
 * A stream's messages in order, each once. A reader's consumer lives in one node's memory, so whenever it is in doubt
 * another takes over at the last message seen. The client's ordered consumer waits for good on a node that is lost.
 */
export async function* readInOrder({ open, after, until }: Reading): AsyncGenerator<JsMsg> {
  for (let failures = 0; ; ) {
    try {
      for await (const message of pullAll(await open(after), until)) {
        failures = 0;
        // Old servers start a consumer no later than their own node's last message.
        if (!message || message.seq <= after) continue;
        after = message.seq;
        yield message;
      }
      return;
    } catch (error) {
      if (until instanceof AbortSignal && until.aborted) return;
      if (++failures === MAX_FAILURES_IN_A_ROW) throw error;
    }
  }
}

/** One consumer's messages, with `null` for each proof that it is alive and that none is missing. */
async function* pullAll(consumer: Consumer, until: Reading['until']): AsyncGenerator<JsMsg | null> {
  const signal = until instanceof AbortSignal ? until : undefined;
  const isWhole = until instanceof AbortSignal ? undefined : until;
  const pull = signal ? { max_messages: 256, expires: 5000 } : { max_messages: 2048, expires: 1000 };
  if (isWhole?.(0, (await consumer.info(true)).num_pending)) return;

  for (let received = 0; !signal?.aborted; ) {
    const receivedBefore = received;
    for await (const message of pullOnce(consumer, pull, signal)) {
      if (message.info.deliverySequence !== ++received) throw new Error('A message was lost on the way.');
      yield message;
      if (isWhole?.(message.seq, message.info.pending)) return;
    }
    if (received > receivedBefore || signal?.aborted) continue;
    const { delivered, num_pending: pending } = await consumer.info();
    if (delivered.consumer_seq !== received) throw new Error('The last message was lost on the way.');
    if (signal) yield null;
    else if (pending === 0) return;
    // The count can stay above zero for good, when notes are replaced while they are read. A new consumer recounts.
    else throw new Error('Messages are pending, and none comes.');
  }
}

async function* pullOnce(
  consumer: Consumer,
  pull: { max_messages: number; expires: number },
  signal: AbortSignal | undefined,
): AsyncGenerator<JsMsg> {
  const messages = await consumer.fetch(pull);
  const stop = (): void => messages.stop();
  // The client stops counting heartbeats while it reconnects.
  const deadline = setTimeout(() => messages.stop(new Error('NATS fell silent.')), pull.expires + GRACE_MS);
  signal?.addEventListener('abort', stop);
  try {
    if (!signal?.aborted) yield* messages;
  } finally {
    signal?.removeEventListener('abort', stop);
    clearTimeout(deadline);
    stop();
  }
}
