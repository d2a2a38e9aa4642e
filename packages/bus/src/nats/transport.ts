import { randomUUID } from 'node:crypto';
import {
  AckPolicy,
  type Consumer,
  DeliverPolicy,
  JetStreamApiCodes,
  type JetStreamClient,
  type JetStreamManager,
  type JsMsg,
  jetstream,
} from '@nats-io/jetstream';
import { type NatsConnection, nanos } from '@nats-io/transport-node';
import { compress, messageOf } from '@shadowright/core';
import { textOf } from '../stored-body.ts';
import {
  type Deliver,
  type ReadOptions,
  type Stored,
  type Stream,
  type Transport,
  UnavailableError,
} from '../transport.ts';
import type { NatsOptions } from './connect.ts';
import { ACK_WAIT_MS, consumeUntilAborted } from './consuming.ts';
import { acquireLease, LEASES } from './lease.ts';
import { streamName, subjectOf } from './names.ts';
import { readInOrder } from './reading.ts';
import { hasCode, NatsStreams } from './streams.ts';

/** The bus for many processes, on JetStream. */
export class NatsTransport implements Transport {
  readonly #connection: NatsConnection;
  readonly #manager: JetStreamManager;
  readonly #client: JetStreamClient;
  readonly #options: NatsOptions;
  readonly #streams: NatsStreams;
  #connected = true;

  constructor(connection: NatsConnection, manager: JetStreamManager, options: NatsOptions) {
    this.#connection = connection;
    this.#manager = manager;
    this.#client = jetstream(connection);
    this.#options = options;
    const { network, replicas = 1 } = options;
    this.#streams = new NatsStreams(manager, {
      network,
      replicas,
      isCluster: Boolean(connection.info?.cluster),
    });
    void this.#trackStatus();
  }

  prepare(stream: Stream): Promise<void> {
    return this.#streams.prepare(stream);
  }

  async create(stream: Stream, key: string, body: string): Promise<boolean> {
    await this.prepare(stream);
    try {
      await this.#client.publish(this.#subject(stream.kind, key), storedAs(stream, body), {
        expect: { lastSubjectSequence: 0 },
      });
      return true;
    } catch (error) {
      const { StreamWrongLastSequence, StreamWrongLastSequenceUnknown } = JetStreamApiCodes;
      if (hasCode(error, StreamWrongLastSequence) || hasCode(error, StreamWrongLastSequenceUnknown))
        return false;
      throw error;
    }
  }

  async put(stream: Stream, key: string, body: string): Promise<void> {
    await this.prepare(stream);
    await this.#client.publish(this.#subject(stream.kind, key), storedAs(stream, body));
  }

  /** Asks the stream's leader. A direct get may be answered by a replica that lags. */
  async get(stream: Stream, key: string): Promise<string | undefined> {
    await this.prepare(stream);
    const query = { last_by_subj: this.#subject(stream.kind, key) };
    const reply = await this.#connection
      .request(`$JS.API.STREAM.MSG.GET.${this.#name(stream)}`, JSON.stringify(query), { timeout: 5000 })
      .catch((cause) => failToRead(stream, cause));
    // The client's own getMessage builds an error for each absent key, and absence is the common answer here.
    const { message, error } = reply.json<{
      message?: { data?: string };
      error?: { err_code: number; description: string };
    }>();
    if (message) return textOf(Buffer.from(message.data ?? '', 'base64'));
    if (error?.err_code === JetStreamApiCodes.NoMessageFound) return undefined;
    return failToRead(stream, error?.description);
  }

  async *read(stream: Stream, { after = 0, under, followUntil }: ReadOptions): AsyncIterable<Stored> {
    const end = await this.lastPosition(stream);
    if (!followUntil && end <= after) return;
    const open = (seen: number): Promise<Consumer> => this.#openReader(stream, under, seen);
    // The pending count comes from one node, which may lag. It is trusted only where the stream's last message may
    // have another key, so that the read would never reach it.
    const isWhole = (position: number, pending: number): boolean =>
      position >= end || (Boolean(under) && pending === 0);
    const leader = this.#streams.leaderPosition(stream);
    try {
      for await (const message of readInOrder({ open, after, until: followUntil ?? isWhole })) {
        if (message.seq > end) await leader?.reach(message.seq);
        yield this.#stored(stream, message);
      }
    } catch (cause) {
      failToRead(stream, cause);
    }
  }

  async lastPosition(stream: Stream): Promise<number> {
    await this.prepare(stream);
    return this.#streams.lastPosition(stream).catch((cause) => failToRead(stream, cause));
  }

  purge(key: string): Promise<void> {
    return this.#streams.purge(key);
  }

  async consume(
    stream: Stream,
    name: string,
    inFlight: number,
    deliver: Deliver,
    signal: AbortSignal,
  ): Promise<void> {
    await this.prepare(stream);
    const info = await this.#manager.consumers.add(this.#name(stream), {
      durable_name: name,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ACK_WAIT_MS),
      max_ack_pending: inFlight,
    });
    const leader = this.#streams.leaderPosition(stream);
    const handle = (message: JsMsg): Promise<number | undefined> => {
      const toHandler = (): Promise<number | undefined> =>
        deliver(this.#stored(stream, message), message.info.deliveryCount);
      return leader ? leader.reach(message.seq).then(toHandler, () => ACK_WAIT_MS) : toHandler();
    };
    const consumer = this.#client.consumers.getConsumerFromInfo(info);
    await consumeUntilAborted({ consumer, inFlight, handle, signal });
  }

  async backlog(stream: Stream, name: string): Promise<number> {
    const info = await this.#manager.consumers.info(this.#name(stream), name);
    return info.num_pending + info.num_ack_pending;
  }

  async request(name: string, body: string, timeoutMs: number): Promise<string> {
    try {
      return (
        await this.#connection.request(this.#subject('ask', name), body, { timeout: timeoutMs })
      ).string();
    } catch (cause) {
      throw new UnavailableError(`No service answered "${name}".`, { cause });
    }
  }

  respond(name: string, answer: (body: string) => Promise<string>, signal: AbortSignal): void {
    const subscription = this.#connection.subscribe(this.#subject('ask', name), {
      queue: 'responders',
      callback: (error, message) => {
        if (error) return;
        // If the reply cannot be sent, the asker times out, which it has to handle anyway.
        answer(message.string())
          .then((reply) => message.respond(reply))
          .catch(() => {});
      },
    });
    signal.addEventListener('abort', () => subscription.unsubscribe());
  }

  acquire(name: string, signal: AbortSignal): Promise<AbortSignal> {
    return acquireLease((slot) => this.create(LEASES, `${name}.${slot}`, ''), signal);
  }

  isReady(): boolean {
    return this.#connected && !this.#connection.isClosed();
  }

  async close(): Promise<void> {
    if (this.isReady()) await this.#connection.flush().catch(() => {});
    await this.#connection.close();
  }

  async #trackStatus(): Promise<void> {
    for await (const { type } of this.#connection.status()) {
      if (type === 'disconnect' || type === 'reconnect') this.#connected = type === 'reconnect';
    }
  }

  async #openReader(stream: Stream, under: string | undefined, after: number): Promise<Consumer> {
    const info = await this.#manager.consumers.add(this.#name(stream), {
      name: randomUUID(),
      filter_subject: this.#subject(stream.kind, under ? `${under}.>` : '>'),
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: after + 1,
      ack_policy: AckPolicy.None,
      inactive_threshold: nanos(30_000),
      num_replicas: 1,
      mem_storage: true,
    });
    return this.#client.consumers.getConsumerFromInfo(info);
  }

  #name({ kind }: Stream): string {
    return streamName(this.#options.network, kind);
  }

  #subject(kind: string, key: string): string {
    return subjectOf(this.#options.network, kind, key);
  }

  #stored({ kind }: Stream, message: JsMsg): Stored {
    const key = message.subject.slice(this.#subject(kind, '').length);
    return { position: message.seq, key, body: textOf(message.data) };
  }
}

/** Plain subscribers read an announced stream, so its messages stay JSON. */
function storedAs({ announcedAs }: Stream, body: string): Uint8Array | string {
  return announcedAs ? body : compress(body);
}

function failToRead({ kind }: Stream, cause: unknown): never {
  throw new UnavailableError(`NATS could not read ${kind}: ${messageOf(cause)}`, { cause });
}
