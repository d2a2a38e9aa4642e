import { LRUCache } from 'lru-cache';
import type { Topic } from './topic.ts';

const LOOKED_UP_BYTES = 2_000_000;

/**
 * Facts never change, so one that is known needs no look-up. Treat them as frozen.
 * One that is delivered is known only while it is handled: kept for longer, each would outlive the garbage
 * collector's young generation, which costs a busy service a quarter of its time.
 */
export class FactCache {
  readonly #lookedUp = new LRUCache<string, object>({ maxSize: LOOKED_UP_BYTES });
  /** Boxed and emptied, since a table that a Map has outgrown still holds its values until a full collection. */
  readonly #inHand = new Map<string, { fact: object | undefined }>();

  find<T>({ kind }: Topic<T>, key: string): T | undefined {
    const place = `${kind}.${key}`;
    return (this.#inHand.get(place)?.fact ?? this.#lookedUp.get(place)) as T | undefined;
  }

  keep<T extends object>({ kind, keeps }: Topic<T>, key: string, value: T, size: number): void {
    if (keeps === 'facts') this.#lookedUp.set(`${kind}.${key}`, value, { size });
  }

  async holdDuring<T extends object>(
    { kind, keeps }: Topic<T>,
    key: string,
    value: T,
    work: () => Promise<void>,
  ): Promise<void> {
    if (keeps !== 'facts') return work();
    const place = `${kind}.${key}`;
    const held: { fact: object | undefined } = { fact: value };
    this.#inHand.set(place, held);
    try {
      await work();
    } finally {
      held.fact = undefined;
      this.#inHand.delete(place);
    }
  }

  clear(): void {
    this.#lookedUp.clear();
    this.#inHand.clear();
  }
}
