import { type Bus, keyOf } from '@shadowright/bus';
import { seals } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';

const STALLED_AFTER_MS = 60_000;

interface Waiter {
  seq: number;
  since: number;
  wake(): void;
}

/** Knows how far each wallet's predictions are sealed. Seal n + 1 also means that decision n is judged. */
export class SealWatch {
  readonly #bus: Bus;
  /** Each busy wallet's latest seal. Once one has been heard the later ones will be too, and need no look-up. */
  readonly #latest = new LRUCache<string, { seq: number; isHeard: boolean }>({ max: 5000 });
  readonly #waiters = new Map<string, Waiter>();

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  async start(signal: AbortSignal): Promise<void> {
    let after = await this.#bus.lastPosition(seals);
    const listen = async (): Promise<void> => {
      for await (const { position, key } of this.#bus.readKeys(seals, { after, followUntil: signal })) {
        const [wallet = '', seq] = key.split('.');
        after = position;
        this.#saw(wallet, Number(seq) || 0, true);
      }
    };
    this.#bus.every('seal watch', 500, listen, signal);
  }

  /** Wallets that have waited a minute or more for the predictor or the judge. */
  get stalled(): number {
    const longAgo = performance.now() - STALLED_AFTER_MS;
    return [...this.#waiters.values()].filter(({ since }) => since < longAgo).length;
  }

  /** Waits for the wallet's seal `seq`, one wait per wallet at a time. False if `timeoutMs` ran out first. */
  async reach(wallet: string, seq: number, signal: AbortSignal, timeoutMs?: number): Promise<boolean> {
    const isSealed = (): boolean => (this.#latest.get(wallet)?.seq ?? 0) >= seq;
    if (!isSealed() && !this.#latest.get(wallet)?.isHeard && (await this.#bus.get(seals, keyOf(wallet, seq))))
      this.#saw(wallet, seq, false);
    signal.throwIfAborted();
    if (isSealed()) return true;

    const { promise, resolve } = Promise.withResolvers<boolean>();
    const giveUp = (): void => resolve(false);
    const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs);
    this.#waiters.set(wallet, { seq, since: performance.now(), wake: () => resolve(true) });
    signal.addEventListener('abort', giveUp);
    const isReached = await promise;
    signal.removeEventListener('abort', giveUp);
    this.#waiters.delete(wallet);
    clearTimeout(timer);
    signal.throwIfAborted();
    return isReached;
  }

  /** A wallet that was forgotten and is watched again has its seals numbered from 1. */
  forget(wallet: string): void {
    this.#latest.delete(wallet);
  }

  #saw(wallet: string, seq: number, isHeard: boolean): void {
    const known = this.#latest.get(wallet);
    this.#latest.set(wallet, {
      seq: Math.max(seq, known?.seq ?? 0),
      isHeard: isHeard || known?.isHeard === true,
    });
    const waiter = this.#waiters.get(wallet);
    if (waiter && seq >= waiter.seq) waiter.wake();
  }
}
