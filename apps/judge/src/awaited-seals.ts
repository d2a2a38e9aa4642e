import { keyOf } from '@shadowright/bus';
import type { Seal } from '@shadowright/core';

const WAIT_MS = 500;
/** A quarter of the decisions that may be in flight, so that a long import leaves room for other wallets. */
const MAX_WAITING = 256;

/**
 * Pairs decisions with their seals. In a backfill a decision comes a moment before its seal, and waiting for that
 * here spares both a look-up. Only speed depends on it: a decision that waits in vain looks its seal up.
 */
export class AwaitedSeals {
  readonly #waiting = new Map<string, (seal?: Seal) => void>();

  /** Undefined if the seal is not stored yet, and will find the decision when it is delivered. */
  async get(wallet: string, seq: number, lookUp: () => Promise<Seal | undefined>): Promise<Seal | undefined> {
    const key = keyOf(wallet, seq);
    if (this.#waiting.size >= MAX_WAITING || this.#waiting.has(key)) return lookUp();
    const { promise, resolve, reject } = Promise.withResolvers<Seal | undefined>();
    // A seal follows the lesson before it, so there can be none while that decision is waiting too.
    if (!this.#waiting.has(keyOf(wallet, seq - 1))) lookUp().then((seal) => seal && resolve(seal), reject);
    const timer = setTimeout(() => resolve(undefined), WAIT_MS);
    this.#waiting.set(key, resolve);
    const seal = await promise.finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(key);
    });
    return seal ?? lookUp();
  }

  /** False if no decision is waiting for this seal. */
  give(seal: Seal): boolean {
    const take = this.#waiting.get(keyOf(seal.wallet, seal.seq));
    take?.(seal);
    return take !== undefined;
  }
}
