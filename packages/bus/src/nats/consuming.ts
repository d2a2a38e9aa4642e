import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Consumer } from '@nats-io/jetstream';
import { headers, type Msg, type MsgHdrs, type NatsConnection, nanos } from '@nats-io/transport-node';
import { keyIn } from './names.ts';
import type { Replicas } from './replicas.ts';
import type { Requests } from './requests.ts';

/** How soon another replica gets a message whose handler died. Living handlers keep extending it. */
export const ACK_WAIT_MS = 4000;
/** The others hear within this that a replica is leaving. What they pass it meanwhile would wait for a redelivery. */
const LEAVING_MS = 100;
/** Holds all of a delivery but its data, when one replica passes it to another. */
const PASSED = 'Delivery';

export interface Delivery {
  key: string;
  data: Uint8Array;
  seq: number;
  attempt: number;
  /** Whichever replica handles the message answers JetStream here. */
  ackSubject: string;
}

export interface Consuming {
  connection: NatsConnection;
  consumer: Consumer;
  replicas: Replicas;
  inFlight: number;
  /** Resolves to the delay after which the message should come again, or to nothing when it is done with. */
  handle(delivery: Delivery): Promise<number | undefined>;
  requests: Requests;
  signal: AbortSignal;
}

/**
 * Handles and acknowledges a durable consumer's messages until `signal`, and then finishes those under way.
 * JetStream gives a message to any replica, which passes it to the one that has its wallet in memory.
 */
export async function consumeUntilAborted(consuming: Consuming): Promise<void> {
  const { connection, consumer, replicas, inFlight, handle, requests, signal } = consuming;
  const running = new Map<string, Promise<void>>();
  const settle = async (ackSubject: string, handled: Promise<number | undefined>): Promise<void> => {
    const retryInMs = await handled;
    running.delete(ackSubject);
    requests.sendInPassing(
      ackSubject,
      retryInMs === undefined ? '+ACK' : `-NAK {"delay":${nanos(retryInMs)}}`,
    );
  };
  const start = (delivery: Delivery): void =>
    void running.set(delivery.ackSubject, settle(delivery.ackSubject, handle(delivery)));
  const startOrPass = (delivery: Delivery): void => {
    // One that comes again stays where it is, so a replica that has hung delays a message only once.
    const replica = delivery.attempt > 1 ? replicas.id : replicas.replicaFor(delivery.key);
    if (replica === replicas.id) start(delivery);
    else requests.send(replicas.inboxOf(replica), delivery.data, headersOf(delivery));
  };

  const messages = await consumer.consume({
    max_messages: Math.min(inFlight, 256),
    expires: 2000,
    callback(message) {
      // The client has the reply subject, and leaves it out of its types.
      const { subject, data, seq, info, reply: ackSubject } = message as typeof message & { reply: string };
      startOrPass({ key: keyIn(subject), data, seq, attempt: info.deliveryCount, ackSubject });
    },
  });
  const inbox = connection.subscribe(replicas.inboxOf(replicas.id), {
    callback(error, message) {
      if (!error) start(passedIn(message));
    },
  });
  const membership = replicas.join();
  const heartbeat = setInterval(() => {
    for (const ackSubject of running.keys()) requests.sendInPassing(ackSubject, '+WPI');
  }, ACK_WAIT_MS / 3);
  const failure = await Promise.race([messages.closed(), signal.aborted || once(signal, 'abort')]);
  membership[Symbol.dispose]();
  await messages.close();
  if (replicas.hasOthers) await sleep(LEAVING_MS);
  inbox.unsubscribe();
  await Promise.allSettled(running.values());
  clearInterval(heartbeat);
  if (failure instanceof Error) throw failure;
}

function headersOf({ data, ...rest }: Delivery): MsgHdrs {
  const passed = headers();
  passed.set(PASSED, JSON.stringify(rest));
  return passed;
}

function passedIn({ headers, data }: Msg): Delivery {
  return { ...JSON.parse(headers?.get(PASSED) ?? ''), data };
}
