import { randomInt } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { NatsConnection } from '@nats-io/transport-node';
import type { Share } from '../transport.ts';

const HEARTBEAT_MS = 1000;
/** A replica that is silent for this long counts as gone. Until then, what is passed to it waits for a redelivery. */
const SILENCE_MS = 3000;

type News = 'here' | 'gone';

/**
 * The replicas that run one consumer, known by their heartbeats, and which of them each wallet falls to.
 * They may disagree for a moment, which costs only time: any replica can handle any message.
 */
export class Replicas implements Share {
  /** The same for every consumer of a process, so that all of a wallet's messages meet in one. It is odd, for `rank`. */
  readonly id: number;
  version = 0;
  readonly #connection: NatsConnection;
  readonly #subject: string;
  /** When each of the others was last heard. */
  readonly #others = new Map<number, number>();
  #hasJoined = false;

  static newId(): number {
    return 2 * randomInt(2 ** 30, 2 ** 31) + 1;
  }

  constructor(connection: NatsConnection, subject: string, id: number) {
    this.#connection = connection;
    this.#subject = subject;
    this.id = id;
  }

  get hasOthers(): boolean {
    return this.#others.size > 0;
  }

  /** Where one replica takes the messages that others pass on. */
  inboxOf(id: number): string {
    return `${this.#subject}.${id}`;
  }

  has(key: string): boolean {
    return this.#hasJoined && this.replicaFor(key) === this.id;
  }

  /** Rendezvous hashing on the key's first part, so that a replica's coming or going moves only its own share. */
  replicaFor(key: string): number {
    if (!this.hasOthers) return this.id;
    const hash = crc32(key.split('.', 1)[0] ?? '');
    const rank = (id: number): number => Math.imul(hash, id) >>> 0;
    return this.#others.keys().reduce((best, id) => (rank(id) > rank(best) ? id : best), this.id);
  }

  /** Counts this process among the replicas until the result is disposed of. */
  join(): Disposable {
    const subscription = this.#connection.subscribe(this.#subject, {
      callback: (error, message) => {
        if (!error) this.#hear(message.string());
      },
    });
    const beat = (): void => {
      this.#tell('here');
      for (const [id, heardAt] of this.#others) if (performance.now() - heardAt > SILENCE_MS) this.#drop(id);
    };
    const timer = setInterval(beat, HEARTBEAT_MS);
    this.#hasJoined = true;
    this.version += 1;
    beat();
    return {
      [Symbol.dispose]: () => {
        clearInterval(timer);
        subscription.unsubscribe();
        this.#hasJoined = false;
        this.#tell('gone');
      },
    };
  }

  #hear(text: string): void {
    const [news, sender] = text.split(' ');
    const id = Number(sender);
    if (!id || id === this.id) return;
    if (news === 'gone') this.#drop(id);
    else this.#note(id);
  }

  #note(id: number): void {
    const isNew = !this.#others.has(id);
    this.#others.set(id, performance.now());
    if (!isNew) return;
    this.version += 1;
    // A newcomer need not wait for the next heartbeat.
    this.#tell('here');
  }

  #drop(id: number): void {
    if (this.#others.delete(id)) this.version += 1;
  }

  #tell(news: News): void {
    if (!this.#connection.isClosed()) this.#connection.publish(this.#subject, `${news} ${this.id}`);
  }
}
