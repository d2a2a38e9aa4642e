import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { textOf } from '../stored-body.ts';
import {
  type Deliver,
  type ReadOptions,
  type Share,
  type Stored,
  type Stream,
  type Transport,
  UnavailableError,
} from '../transport.ts';
import { EmbeddedStore, type Row } from './store.ts';

const SAVE_PROGRESS_MS = 1000;

/** The bus for one process, on SQLite. `:memory:` keeps nothing. */
export class EmbeddedTransport implements Transport {
  readonly #store: EmbeddedStore;
  readonly #responders = new Map<string, (body: string) => Promise<string>>();
  readonly #leases = new Map<string, AbortSignal>();
  readonly #backlogs = new Map<string, () => number>();

  constructor(path: string) {
    this.#store = new EmbeddedStore(path);
  }

  async prepare(): Promise<void> {}

  create({ kind }: Stream, key: string, body: string): Promise<boolean> {
    return this.#store.write('create', kind, key, body);
  }

  async put({ kind }: Stream, key: string, body: string): Promise<void> {
    await this.#store.write('put', kind, key, body);
  }

  async get({ kind }: Stream, key: string): Promise<string | undefined> {
    return this.#store.get(kind, key);
  }

  async *read({ kind }: Stream, options: ReadOptions): AsyncIterable<Stored> {
    const { after = 0, under, followUntil, withoutBodies } = options;
    let position = after;
    while (!followUntil?.aborted) {
      const page = under ? this.#store.pageUnder(kind, under, position) : this.#store.page(kind, position);
      position = page.at(-1)?.position ?? position;
      if (page.length > 0)
        for (const row of page) yield withoutBodies ? { ...row, body: '' } : messageOf(row);
      else if (followUntil) await once(this.#store, kind, { signal: followUntil }).catch(() => {});
      else return;
    }
  }

  async lastPosition({ kind }: Stream): Promise<number> {
    return this.#store.lastPosition(kind);
  }

  purge(key: string): Promise<void> {
    return this.#store.purge(key);
  }

  async consume(
    { kind }: Stream,
    name: string,
    inFlight: number,
    deliver: Deliver,
    signal: AbortSignal,
  ): Promise<void> {
    const consumer = `${kind}/${name}`;
    const unfinished = new Map<number, Promise<void>>();
    let saved = this.#store.progress(consumer);
    let delivered = saved;
    let isFull = false;

    const handle = async (message: Stored): Promise<void> => {
      for (let attempt = 1; !signal.aborted; attempt++) {
        const retryInMs = await deliver(message, attempt);
        if (retryInMs === undefined) {
          unfinished.delete(message.position);
          if (isFull) deliverMore();
          return;
        }
        await sleep(retryInMs, undefined, { signal }).catch(() => {});
      }
    };
    const deliverMore = (): void => {
      if (signal.aborted) return;
      for (const message of this.#store.page(kind, delivered, inFlight - unfinished.size).map(messageOf)) {
        delivered = message.position;
        unfinished.set(message.position, handle(message));
      }
      isFull = unfinished.size >= inFlight;
    };
    const save = async (): Promise<void> => {
      const doneThrough = (unfinished.keys().next().value ?? delivered + 1) - 1;
      if (doneThrough === saved) return;
      // Progress that cannot be saved costs only a redelivery.
      if (await this.#store.saveProgress(consumer, doneThrough).catch(() => false)) saved = doneThrough;
    };

    this.#backlogs.set(consumer, () => unfinished.size + this.#store.countAfter(kind, delivered));
    const timer = setInterval(save, SAVE_PROGRESS_MS);
    this.#store.on(kind, deliverMore);
    deliverMore();
    if (!signal.aborted) await once(signal, 'abort');
    this.#store.off(kind, deliverMore);
    clearInterval(timer);
    await Promise.allSettled(unfinished.values());
    await save();
  }

  shareOf(): Share {
    return { has: () => true, version: 0 };
  }

  async backlog({ kind }: Stream, name: string): Promise<number> {
    return this.#backlogs.get(`${kind}/${name}`)?.() ?? 0;
  }

  async request(name: string, body: string, timeoutMs: number): Promise<string> {
    const unanswered = (): Error => new UnavailableError(`No service answered "${name}".`);
    const answer = this.#responders.get(name);
    if (!answer) throw unanswered();
    const { promise, resolve, reject } = Promise.withResolvers<string>();
    const timer = setTimeout(() => reject(unanswered()), timeoutMs);
    answer(body).then(resolve, reject);
    return promise.finally(() => clearTimeout(timer));
  }

  respond(name: string, answer: (body: string) => Promise<string>, signal: AbortSignal): void {
    this.#responders.set(name, answer);
    signal.addEventListener('abort', () => {
      if (this.#responders.get(name) === answer) this.#responders.delete(name);
    });
  }

  async acquire(name: string, signal: AbortSignal): Promise<AbortSignal> {
    for (let held = this.#leases.get(name); held && !held.aborted; held = this.#leases.get(name)) {
      await once(held, 'abort', { signal });
    }
    this.#leases.set(name, signal);
    return signal;
  }

  isReady(): boolean {
    return this.#store.isWritable;
  }

  async close(): Promise<void> {
    if (this.#store.isOpen) this.#store.close();
  }
}

function messageOf({ position, key, body }: Row): Stored {
  return { position, key, body: textOf(key, body) };
}
