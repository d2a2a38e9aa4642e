import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import {
  AckPolicy,
  type Consumer,
  DeliverPolicy,
  JetStreamApiCodes,
  type JetStreamClient,
  type JetStreamManager,
  type JsMsg,
  jetstream,
  jetstreamManager,
} from '@nats-io/jetstream';
import { connect, type NatsConnection, nanos } from '@nats-io/transport-node';
import { InputError, messageOf, type Network } from '@shadowright/core';
import { acquireLease, LEASES } from './lease.ts';
import { inboxOf, streamName, subjectOf } from './nats-names.ts';
import { readInOrder } from './nats-reading.ts';
import { hasCode, NatsStreams } from './nats-streams.ts';
import {
  type Deliver,
  type ReadOptions,
  type Stored,
  type Stream,
  type Transport,
  UnavailableError,
} from './transport.ts';

/** How soon another replica gets a message whose handler died. Living handlers keep extending it. */
const ACK_WAIT_MS = 4000;

export interface NatsOptions {
  /** One or more, separated by commas. */
  url: string;
  network: Network;
  user?: string | undefined;
  password?: string | undefined;
  replicas?: number | undefined;
}

export async function connectNats(options: NatsOptions): Promise<Transport> {
  const servers = options.url.split(',').map((server) => server.trim());
  const first = URL.parse(servers[0] ?? '');
  const user = options.user ?? (decodeURIComponent(first?.username ?? '') || undefined);
  const pass = options.password ?? (decodeURIComponent(first?.password ?? '') || undefined);
  const hosts = servers.map((server) => server.replace(/\/\/.*@/, '//'));
  try {
    const connection = await connect({
      servers: hosts,
      user,
      pass,
      // Each user may subscribe to its own replies only, or the predictor could overhear the judge's look-ups.
      inboxPrefix: user ? inboxOf(user) : '_INBOX',
      maxReconnectAttempts: -1,
      reconnectTimeWait: 250,
      noAsyncTraces: true,
    });
    return new NatsTransport(connection, await jetstreamManager(connection, { checkAPI: false }), options);
  } catch (cause) {
    throw new InputError(
      `Cannot connect to NATS at ${hosts.join(', ')}: ${messageOf(cause)}. Check NATS_URL.`,
    );
  }
}

class NatsTransport implements Transport {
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
      await this.#client.publish(this.#subject(stream.kind, key), body, {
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
    await this.#client.publish(this.#subject(stream.kind, key), body);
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
    if (message) return Buffer.from(message.data ?? '', 'base64').toString();
    if (error?.err_code === JetStreamApiCodes.NoMessageFound) return undefined;
    return failToRead(stream, error?.description);
  }

  async *read(stream: Stream, { after = 0, under, followUntil }: ReadOptions): AsyncIterable<Stored> {
    const end = await this.lastPosition(stream);
    if (!followUntil && end <= after) return;
    const open = (seen: number): Promise<Consumer> => this.#openReader(stream, under, seen);
    // What is pending is one node's word, and that node may lag. It serves only where the end may lie under another key.
    const isWhole = (position: number, pending: number): boolean =>
      position >= end || (Boolean(under) && pending === 0);
    const leader = this.#streams.leaderMark(stream);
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
    const running = new Map<JsMsg, Promise<void>>();
    const leader = this.#streams.leaderMark(stream);
    const handle = async (message: JsMsg): Promise<void> => {
      const handOver = (): Promise<number | undefined> =>
        deliver(this.#stored(stream, message), message.info.deliveryCount);
      const retryInMs = await (leader
        ? leader.reach(message.seq).then(handOver, () => ACK_WAIT_MS)
        : handOver());
      running.delete(message);
      if (retryInMs === undefined) message.ack();
      else message.nak(retryInMs);
    };
    const messages = await this.#client.consumers.getConsumerFromInfo(info).consume({
      max_messages: Math.min(inFlight, 256),
      expires: 2000,
      callback: (message) => void running.set(message, handle(message)),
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

  isConnected(): boolean {
    return this.#connected && !this.#connection.isClosed();
  }

  async close(): Promise<void> {
    if (this.isConnected()) await this.#connection.flush().catch(() => {});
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
    return { position: message.seq, key, body: message.string() };
  }
}

function failToRead({ kind }: Stream, cause: unknown): never {
  throw new UnavailableError(`NATS could not read ${kind}: ${messageOf(cause)}`, { cause });
}
