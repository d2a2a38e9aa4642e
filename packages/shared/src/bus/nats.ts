import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import {
  AckPolicy,
  type Consumer,
  DeliverPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamClient,
  type JetStreamManager,
  type JsMsg,
  jetstream,
  jetstreamManager,
  StorageType,
  type StreamConfig,
} from '@nats-io/jetstream';
import { connect, type NatsConnection, nanos } from '@nats-io/transport-node';
import { InputError, messageOf, type Network } from '@shadowright/core';
import { acquireLease, LEASE_RETENTION_MS } from './lease.ts';
import { inboxOf, streamName, subjectOf } from './nats-names.ts';
import { readInOrder } from './nats-reading.ts';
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
export const LEASES: Stream = { kind: 'lease', keeps: 'facts' };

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
  readonly #prepared = new Map<string, Promise<void>>();
  #connected = true;

  constructor(connection: NatsConnection, manager: JetStreamManager, options: NatsOptions) {
    this.#connection = connection;
    this.#manager = manager;
    this.#client = jetstream(connection);
    this.#options = options;
    void this.#trackStatus();
  }

  prepare(stream: Stream): Promise<void> {
    let prepared = this.#prepared.get(stream.kind);
    if (!prepared) {
      prepared = this.#ensure(stream);
      this.#prepared.set(stream.kind, prepared);
      prepared.catch(() => this.#prepared.delete(stream.kind));
    }
    return prepared;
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
    const reply = await this.#connection.request(
      `$JS.API.STREAM.MSG.GET.${this.#name(stream)}`,
      JSON.stringify(query),
      { timeout: 5000 },
    );
    // The client's own getMessage builds an error for each absent key, and absence is the common answer here.
    const { message, error } = reply.json<{
      message?: { data?: string };
      error?: { err_code: number; description: string };
    }>();
    if (message) return Buffer.from(message.data ?? '', 'base64').toString();
    if (error?.err_code === JetStreamApiCodes.NoMessageFound) return undefined;
    throw new UnavailableError(`NATS could not read ${stream.kind}: ${error?.description}`);
  }

  async *read(stream: Stream, { after = 0, under, followUntil }: ReadOptions): AsyncIterable<Stored> {
    const end = await this.lastPosition(stream);
    if (!followUntil && end <= after) return;
    const open = (seen: number): Promise<Consumer> => this.#openReader(stream, under, seen);
    try {
      for await (const message of readInOrder({ open, after, until: followUntil ?? end })) {
        yield this.#stored(stream, message);
      }
    } catch (cause) {
      throw new UnavailableError(`NATS could not read ${stream.kind}: ${messageOf(cause)}`, { cause });
    }
  }

  async lastPosition(stream: Stream): Promise<number> {
    await this.prepare(stream);
    return (await this.#manager.streams.info(this.#name(stream))).state.last_seq;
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
    const handle = async (message: JsMsg): Promise<void> => {
      const retryInMs = await deliver(this.#stored(stream, message), message.info.deliveryCount);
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

  async #ensure(stream: Stream): Promise<void> {
    try {
      await this.#manager.streams.info(this.#name(stream));
    } catch (error) {
      if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
      await this.#manager.streams.add({
        name: this.#name(stream),
        subjects: [this.#subject(stream.kind, '>')],
        storage: StorageType.File,
        num_replicas: this.#options.replicas ?? 1,
        ...retentionOf(stream),
        ...(stream.announcedAs && {
          republish: { src: this.#subject(stream.kind, '>'), dest: this.#subject(stream.announcedAs, '>') },
        }),
      });
    }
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

function retentionOf(stream: Stream): Partial<StreamConfig> {
  if (stream.kind === LEASES.kind) return { max_age: nanos(LEASE_RETENTION_MS) };
  // Facts never expire, because a purged subject would accept a second create.
  return stream.keeps === 'facts' ? { deny_delete: true, deny_purge: true } : { max_msgs_per_subject: 1 };
}

function hasCode(error: unknown, code: number): boolean {
  return error instanceof JetStreamApiError && error.code === code;
}
