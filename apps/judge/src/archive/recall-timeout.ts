import { UnavailableError } from '@shadowright/bus';
import type { Clock } from '@shadowright/shared';

const REST_MS = 60_000;

/** Limits how long a prediction waits for the relayer. Once one has waited in vain, the next minute's do not. */
export class RecallTimeout {
  readonly #clock: Clock;
  readonly #waitMs: number;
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
      return await work(AbortSignal.any([lease, deadline]));
    } catch (error) {
      if (!deadline.aborted) throw error;
      this.#restsUntil = this.#clock.now() + REST_MS;
      throw tooSlow;
    }
  }
}
