import { randomUUID } from 'node:crypto';
import {
  AckPolicy,
  type ApiError,
  type Consumer,
  DeliverPolicy,
  JetStreamApiCodes,
  type JetStreamClient,
  type JetStreamManager,
  jetstream,
  PubHeaders,
} from '@nats-io/jetstream';
import {
  headers,
  type MsgHdrs,
  type NatsConnection,
  nanos,
  PermissionViolationError,
} from '@nats-io/transport-node';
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
import { ACK_WAIT_MS, consumeUntilAborted, type Delivery } from './consuming.ts';
import { acquireLease, LEASES } from './lease.ts';
import { keyIn, replicasSubject, streamName, subjectOf } from './names.ts';
import { inboxPrefixOf, type NatsOptions } from './options.ts';
import { readInOrder } from './reading.ts';
import { Replicas } from './replicas.ts';
import { Requests } from './requests.ts';
import { NatsStreams } from './streams.ts';

const IF_ABSENT = headers();
IF_ABSENT.set(PubHeaders.ExpectedLastSubjectSequenceHdr, '0');
const KEY_IS_TAKEN: number[] = [
  JetStreamApiCodes.StreamWrongLastSequence,
  JetStreamApiCodes.StreamWrongLastSequenceUnknown,
];
/** How long a write that NATS refused, as it does with a full disk, counts against readiness. */
const REFUSAL_COUNTS_MS = 10_000;

/** The bus for many processes, on JetStream. */
export class NatsTransport implements Transport {
  readonly #connection: NatsConnection;
  readonly #manager: JetStreamManager;
  readonly #client: JetStreamClient;
  readonly #options: NatsOptions;
  readonly #streams: NatsStreams;
  readonly #requests: Requests;
  readonly #replicaId = Replicas.newId();
  readonly #replicas = new Map<string, Replicas>();
  #connected = true;
  #refusedAt = Number.NEGATIVE_INFINITY;

  constructor(connection: NatsConnection, manager: JetStreamManager, options: NatsOptions) {
    this.#connection = connection;
    this.#manager = manager;
    this.#client = jetstream(connection);
    this.#options = options;
    this.#requests = new Requests(connection, inboxPrefixOf(options));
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
    const error = await this.#publish(stream, key, body, IF_ABSENT);
    if (error && !KEY_IS_TAKEN.includes(error.err_code)) failToWrite(stream, error.description);
    return !error;
  }

  async put(stream: Stream, key: string, body: string): Promise<void> {
    const error = await this.#publish(stream, key, body);
    if (error) failToWrite(stream, error.description);
  }

  /** Asks the stream's leader. A direct get may be answered by a replica that lags. */
  async get(stream: Stream, key: string): Promise<string | undefined> {
    await this.prepare(stream);
    const query = { last_by_subj: this.#subject(stream.kind, key) };
    const reply = await this.#requests
      .request(`$JS.API.STREAM.MSG.GET.${this.#name(stream)}`, JSON.stringify(query))
      .catch((cause) => failToRead(stream, cause));
    // The client's own getMessage builds an error for each absent key, and absence is the common answer here.
    const { message, error } = reply.json<{
      message?: { data?: string };
      error?: ApiError;
    }>();
    if (message) return textOf(key, Buffer.from(message.data ?? '', 'base64'));
    if (error?.err_code === JetStreamApiCodes.NoMessageFound) return undefined;
    return failToRead(stream, error?.description);
  }

  async *read(stream: Stream, options: ReadOptions): AsyncIterable<Stored> {
    const { after = 0, under, followUntil } = options;
    const end = await this.lastPosition(stream);
    if (!followUntil && end <= after) return;
    const open = (seen: number): Promise<Consumer> => this.#openReader(stream, { ...options, after: seen });
    // The pending count comes from one node, which may lag. It is trusted only where the stream's last message may
    // have another key, so that the read would never reach it.
    const isWhole = (position: number, pending: number): boolean =>
      position >= end || (Boolean(under) && pending === 0);
    const leader = this.#streams.leaderPosition(stream);
    try {
      for await (const message of readInOrder({ open, after, until: followUntil ?? isWhole })) {
        if (message.seq > end) await leader?.reach(message.seq);
        const key = keyIn(message.subject);
        yield { position: message.seq, key, body: textOf(key, message.data) };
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
    const handle = ({ seq, key, data, attempt }: Delivery): Promise<number | undefined> => {
      const toHandler = (): Promise<number | undefined> =>
        deliver({ position: seq, key, body: textOf(key, data) }, attempt);
      return leader ? leader.reach(seq).then(toHandler, () => ACK_WAIT_MS) : toHandler();
    };
    await consumeUntilAborted({
      connection: this.#connection,
      consumer: this.#client.consumers.getConsumerFromInfo(info),
      replicas: this.shareOf(name),
      inFlight,
      handle,
      requests: this.#requests,
      signal,
    });
  }

  shareOf(name: string): Replicas {
    const replicas =
      this.#replicas.get(name) ??
      new Replicas(this.#connection, replicasSubject(this.#options.network, name), this.#replicaId);
    this.#replicas.set(name, replicas);
    return replicas;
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
    return this.#isConnected() && performance.now() - this.#refusedAt > REFUSAL_COUNTS_MS;
  }

  async close(): Promise<void> {
    this.#requests.flush();
    if (this.#isConnected()) await this.#connection.flush().catch(() => {});
    await this.#connection.close();
  }

  async #trackStatus(): Promise<void> {
    for await (const status of this.#connection.status()) {
      if (status.type === 'disconnect' || status.type === 'reconnect')
        this.#connected = status.type === 'reconnect';
      if (status.type === 'error' && status.error instanceof PermissionViolationError) {
        this.#requests.fail(status.error, status.error.subject);
      }
    }
  }

  #isConnected(): boolean {
    return this.#connected && !this.#connection.isClosed();
  }

  /** Resolves to the stream's reason if it did not store the message. */
  async #publish(
    stream: Stream,
    key: string,
    body: string,
    conditions?: MsgHdrs,
  ): Promise<ApiError | undefined> {
    await this.prepare(stream);
    const reply = await this.#requests
      .request(this.#subject(stream.kind, key), storedAs(stream, key, body), conditions)
      .catch((cause) => failToWrite(stream, cause));
    const { error } = reply.json<{ error?: ApiError }>();
    if (error?.code === 503) this.#refusedAt = performance.now();
    return error;
  }

  async #openReader(stream: Stream, { under, after = 0, withoutBodies }: ReadOptions): Promise<Consumer> {
    const info = await this.#manager.consumers.add(this.#name(stream), {
      name: randomUUID(),
      filter_subject: this.#subject(stream.kind, under ? `${under}.>` : '>'),
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: after + 1,
      ack_policy: AckPolicy.None,
      headers_only: withoutBodies,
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
}

/** Plain subscribers read an announced stream, so its messages stay JSON. */
function storedAs({ announcedAs }: Stream, key: string, body: string): Uint8Array | string {
  return announcedAs ? body : compress(body, key);
}

function failToRead({ kind }: Stream, cause: unknown): never {
  throw new UnavailableError(`NATS could not read ${kind}: ${messageOf(cause)}`, { cause });
}

function failToWrite({ kind }: Stream, cause: unknown): never {
  throw new UnavailableError(`NATS could not write ${kind}: ${messageOf(cause)}`, { cause });
}
