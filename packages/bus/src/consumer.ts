import { InputError, IntegrityError, messageOf } from '@shadowright/core';
import type { Logger } from 'pino';
import type { Bus } from './bus.ts';
import type { BusMetrics } from './bus-metrics.ts';
import { setAside } from './set-aside.ts';
import type { Topic } from './topic.ts';

/** With the delays below, about a quarter of an hour of failures. */
const MAX_ATTEMPTS = 40;

export type Handler<T> = (value: T, key: string) => Promise<void>;

export interface ConsumerOptions<T> {
  bus: Bus;
  log: Logger;
  metrics: BusMetrics;
  topic: Topic<T>;
  name: string;
  handler: Handler<T>;
}

/** Runs one handler, and decides what becomes of a message that it fails on. */
export class Consumer<T extends object> {
  readonly #options: ConsumerOptions<T>;

  constructor(options: ConsumerOptions<T>) {
    this.#options = options;
  }

  /** Resolves to the delay after which the message should come again, or to nothing when it is done with. */
  async handle(key: string, decode: () => T | undefined, attempt: number): Promise<number | undefined> {
    const { bus, log, metrics, name, handler } = this.#options;
    const startedAt = performance.now();
    try {
      const value = decode();
      if (value) await handler(value, key);
      metrics.handled(name, 'done', startedAt);
      return undefined;
    } catch (error) {
      const isFinal =
        error instanceof IntegrityError || error instanceof InputError || attempt >= MAX_ATTEMPTS;
      const isAside = isFinal && (await this.#setAside(key, error));
      metrics.handled(name, isAside ? 'set_aside' : 'retried', startedAt);
      if (isAside) return undefined;
      if (!bus.signal.aborted) log.warn({ consumer: name, key, attempt }, messageOf(error));
      return Math.min(50 * 2 ** attempt, 30_000);
    }
  }

  /** Called at each start, since an operator restarts the service once the cause is mended. */
  async retrySetAside(): Promise<void> {
    const { bus, log, topic, name, handler } = this.#options;
    for await (const { key, value: aside } of bus.read(setAside, { under: name })) {
      try {
        const value = await bus.get(topic, aside.key);
        if (value) await handler(value, aside.key);
        await bus.remove(setAside, key);
      } catch (error) {
        log.error({ consumer: name, key: aside.key }, `Still set aside: ${messageOf(error)}`);
      }
    }
  }

  /** False if the note could not be stored, and the message must come again. */
  #setAside(key: string, error: unknown): Promise<boolean> {
    const { bus, log, topic, name: consumer } = this.#options;
    const { kind } = topic;
    const reason = messageOf(error);
    log.error({ consumer, kind, key }, `Set aside: ${reason}`);
    return bus.put(setAside, `${consumer}.${key}`, { consumer, kind, key, reason, at: Date.now() }).then(
      () => true,
      () => false,
    );
  }
}
