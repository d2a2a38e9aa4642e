import { once, setMaxListeners } from 'node:events';
import { InputError, messageOf } from '@shadowright/core';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { BackgroundTasks } from './background-tasks.ts';
import { BusMetrics } from './bus-metrics.ts';
import { Consumer, type Handler } from './consumer.ts';
import { FactCache } from './fact-cache.ts';
import { setAside } from './set-aside.ts';
import type { Fact, Note, Question, Topic } from './topic.ts';
import { type ReadOptions, type Share, type Stored, type Transport, UnavailableError } from './transport.ts';

const REMOVED = '';

export interface Entry<T> {
  position: number;
  key: string;
  value: T;
}

/** Says whether a write must not be stored. A plain `false` keeps the write from waiting a turn. */
export type WriteGuard = (kind: string, key: string) => false | Promise<boolean>;

/** Typed messages over a transport, with the retries and the setting aside that every service needs. */
export class Bus {
  readonly #transport: Transport;
  readonly #log: Logger;
  readonly #metrics: BusMetrics;
  readonly #facts = new FactCache();
  readonly #mirrors = new Set<(removedKey: string) => void>();
  readonly #tasks: BackgroundTasks;
  #refuses: WriteGuard = () => false;

  constructor(transport: Transport, log: Logger, registry: Registry) {
    this.#transport = transport;
    this.#log = log;
    this.#metrics = new BusMetrics(registry);
    this.#tasks = new BackgroundTasks(log);
  }

  /** Aborts when the process begins to shut down. */
  get signal(): AbortSignal {
    return this.#tasks.signal;
  }

  /** Keeps late writes from bringing back a key that was purged. Such a fact is an `InputError`; a note is dropped. */
  guardWrites(refuses: WriteGuard): void {
    this.#refuses = refuses;
  }

  /** False if the key is taken: another replica or an earlier delivery did the work. */
  async create<T extends object>(topic: Fact<T>, key: string, value: T): Promise<boolean> {
    const body = topic.encode(value);
    const refusal = this.#refuses(topic.kind, key);
    if (refusal && (await refusal)) throw new InputError('This wallet has been forgotten.');
    return this.#transport.create(topic, key, body);
  }

  /** The last write wins, so give each note one writer, or let writers agree. */
  put<T extends object>(topic: Note<T>, key: string, value: T): Promise<void> {
    return this.#put(topic, key, topic.encode(value));
  }

  remove<T extends object>(topic: Note<T>, key: string): Promise<void> {
    return this.#put(topic, key, REMOVED);
  }

  /** A fact is then cached, unless it is only read `inPassing`. */
  async get<T extends object>(
    topic: Topic<T>,
    key: string,
    { inPassing = false } = {},
  ): Promise<T | undefined> {
    const known = this.#facts.find(topic, key);
    if (known) return known;
    const body = await this.#transport.get(topic, key);
    if (body === undefined) return undefined;
    const value = decoded(topic, body);
    if (value && !inPassing) this.#facts.keep(topic, key, value, body.length);
    return value;
  }

  /** Messages in order. Malformed ones are logged and passed over; their consumers set them aside. */
  async *read<T extends object>(topic: Topic<T>, options: ReadOptions = {}): AsyncIterable<Entry<T>> {
    for await (const message of this.#transport.read(topic, options)) {
      const value = this.#readable(topic, message);
      if (value) yield { position: message.position, key: message.key, value };
    }
  }

  /** As `read`, without the cost of the bodies. */
  readKeys<T>(topic: Fact<T>, options: ReadOptions): AsyncIterable<Omit<Entry<T>, 'value'>> {
    return this.#transport.read(topic, { ...options, withoutBodies: true });
  }

  lastPosition<T>(topic: Topic<T>): Promise<number> {
    return this.#transport.lastPosition(topic);
  }

  /**
   * Deletes for good, from every stream, the messages whose key is `key` or lies under it, and the notes that set them
   * aside. Mirrors and the caches of other processes are not told: each calls `evict`.
   */
  async purge(key: string): Promise<void> {
    const consumers = new Set<string>();
    for await (const aside of this.#transport.read(setAside, {})) {
      const [consumer, first] = aside.key.split('.');
      if (first === key) consumers.add(`${consumer}`);
    }
    await this.#transport.purge(key);
    for (const consumer of consumers) await this.#transport.purge(`${consumer}.${key}`);
    this.evict(key);
  }

  /** Drops what this process remembers of a key that was purged: its cached facts, and its notes in every mirror. */
  evict(key: string): void {
    this.#facts.clear();
    for (const onRemoved of this.#mirrors) onRemoved(key);
  }

  /**
   * Tells `onChange` the present notes and resolves; then goes on with each change until `signal`.
   * A note that is replaced meanwhile may come only as such a change.
   */
  async mirror<T extends object>(
    topic: Note<T>,
    onChange: (key: string, value: T | undefined) => void,
    signal = this.signal,
  ): Promise<void> {
    let after = 0;
    const relay = async (followUntil?: AbortSignal): Promise<void> => {
      for await (const message of this.#transport.read(topic, { after, followUntil })) {
        onChange(message.key, this.#readable(topic, message));
        after = message.position;
      }
    };
    await relay();
    const onRemoved = (key: string): void => onChange(key, undefined);
    this.#mirrors.add(onRemoved);
    signal.addEventListener('abort', () => this.#mirrors.delete(onRemoved));
    this.#tasks.keepRunning(`mirror of ${topic.kind}`, signal, () => relay(signal));
  }

  /**
   * Shares a topic's messages among the replicas that use this name. Each is handled at least once, in any order,
   * and as a rule by the replica whose share has its key.
   * An `IntegrityError` or `InputError` sets the message aside; any other error brings it back later.
   */
  consume<T extends object>(topic: Topic<T>, name: string, handler: Handler<T>, inFlight = 1024): void {
    const consumer = new Consumer({
      bus: this,
      log: this.#log,
      metrics: this.#metrics,
      topic,
      name,
      handler: (value, key) => this.#facts.holdDuring(topic, key, value, () => handler(value, key)),
    });
    const deliver = ({ key, body }: Stored, attempt: number): Promise<number | undefined> =>
      consumer.handle(key, () => this.#facts.find(topic, key) ?? decoded(topic, body), attempt);
    this.#metrics.watch(name, () => this.#transport.backlog(topic, name));
    this.#tasks.keepRunning(name, this.signal, async () => {
      await consumer.retrySetAside();
      await this.#transport.consume(topic, name, inFlight, deliver, this.signal);
    });
  }

  /** For work that should go where a consumer's messages go. */
  shareOf(consumer: string): Share {
    return this.#transport.shareOf(consumer);
  }

  /** Throws `InputError` if the answerer did, and `UnavailableError` for every other failure. */
  async ask<Input, Output>(question: Question<Input, Output>, input: Input): Promise<Output> {
    const reply = await this.#transport.request(
      question.name,
      question.input.encode(input),
      question.timeoutMs,
    );
    if (!reply.startsWith('{"error":')) return question.output.decode(reply);
    const { error, isInput } = JSON.parse(reply) as { error: string; isInput: boolean };
    throw isInput ? new InputError(error) : new UnavailableError(error);
  }

  answer<Input, Output>(
    question: Question<Input, Output>,
    answerer: (input: Input) => Promise<Output>,
    signal = this.signal,
  ): void {
    const reply = async (body: string): Promise<string> => {
      try {
        return question.output.encode(await answerer(question.input.decode(body)));
      } catch (error) {
        return JSON.stringify({ error: messageOf(error), isInput: error instanceof InputError });
      }
    };
    if (!signal.aborted) this.#transport.respond(question.name, reply, signal);
  }

  /** Runs `work` in one replica at a time. Its signal aborts when the lease ends, or if `work` throws. */
  whileLeased(name: string, work: (lease: AbortSignal) => Promise<void>): void {
    this.#tasks.keepRunning(`lease ${name}`, this.signal, async () => {
      const released = new AbortController();
      try {
        const lease = await this.#transport.acquire(name, AbortSignal.any([this.signal, released.signal]));
        setMaxListeners(0, lease);
        await work(lease).catch((error) => {
          if (!lease.aborted) throw error;
        });
        if (!lease.aborted) await once(lease, 'abort');
      } finally {
        released.abort();
      }
    });
  }

  /** Runs `task` now, and again this long after each run, until `signal`. Shutdown waits for a run to end. */
  every(name: string, intervalMs: number, task: () => Promise<void>, signal = this.signal): void {
    this.#tasks.every(name, intervalMs, task, signal);
  }

  /** Runs each task of `every` without waiting out its interval, because time has jumped. */
  wake(): void {
    this.#tasks.wake();
  }

  /** Runs `task` in the background, again after each failure, until it has succeeded once. */
  untilDone(name: string, task: () => Promise<void>): void {
    const done = new AbortController();
    this.#tasks.keepRunning(name, done.signal, () => task().then(() => done.abort()));
  }

  isReady(): boolean {
    return this.#transport.isReady() && !this.signal.aborted;
  }

  /** Takes no more work, and waits for what is under way. */
  drain(): Promise<void> {
    return this.#tasks.drain();
  }

  async #put<T>(topic: Note<T>, key: string, body: string): Promise<void> {
    const refusal = this.#refuses(topic.kind, key);
    if (!refusal || !(await refusal)) await this.#transport.put(topic, key, body);
  }

  #readable<T extends object>(topic: Topic<T>, { key, body }: Stored): T | undefined {
    try {
      return decoded(topic, body);
    } catch (error) {
      this.#log.error({ kind: topic.kind, key }, messageOf(error));
      return undefined;
    }
  }
}

/** Undefined for a note that was removed. */
function decoded<T>(topic: Topic<T>, body: string): T | undefined {
  return topic.keeps === 'notes' && body === REMOVED ? undefined : topic.decode(body);
}
