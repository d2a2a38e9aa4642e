import { UnavailableError } from '@shadowright/bus';
import { HOUR } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';

const FIRST_REST_MS = 60_000;
const LONGEST_REST_MS = 6 * HOUR;

/**
 * Limits how long a prediction waits for the relayer. A recall that times out has still cost its points, so none is
 * tried for a while after it, and for four times as long after each further one.
 */
export class RecallTimeout {
  readonly #clock: Clock;
  readonly #waitMs: number;
  #restMs = FIRST_REST_MS;
  #restsUntil = 0;

  constructor(clock: Clock, waitMs: number) {
    this.#clock = clock;
    this.#waitMs = waitMs;
  }

  async within<T>(lease: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const tooSlow = new UnavailableError('Walrus Memory is too slow to wait for.');
    if (this.#clock.now() < this.#restsUntil) throw tooSlow;
    const deadline = AbortSignal.timeout(this.#waitMs);
    try {
      const result = await work(AbortSignal.any([lease, deadline]));
      this.#restMs = FIRST_REST_MS;
      return result;
    } catch (error) {
      if (!deadline.aborted) throw error;
      if (this.#clock.now() >= this.#restsUntil) {
        this.#restsUntil = this.#clock.now() + this.#restMs;
        this.#restMs = Math.min(4 * this.#restMs, LONGEST_REST_MS);
      }
      throw tooSlow;
    }
  }
}
