import { EventEmitter, once, setMaxListeners } from 'node:events';
import { type Clock, systemClock } from './clock.ts';

/** Runs `speed` times as fast as real time, and can jump ahead. */
export class SimulatedClock implements Clock {
  readonly #jumps = new EventEmitter();
  readonly #speed: number;
  readonly #startedAt = performance.now();
  #offset: number;
  #setBackMs = 0;

  constructor({ start = Date.now(), speed = 1 }: { start?: number; speed?: number } = {}) {
    this.#offset = start;
    this.#speed = speed;
    setMaxListeners(0, this.#jumps);
  }

  now(): number {
    return Math.floor(this.#offset + (performance.now() - this.#startedAt) * this.#speed);
  }

  async sleep(ms: number, signal?: AbortSignal): Promise<void> {
    // As with a real timer, setting the clock back makes a sleep no longer.
    const elapsedMs = (): number => this.now() + this.#setBackMs;
    const due = elapsedMs() + ms;
    do {
      const woken = new AbortController();
      const until = signal ? AbortSignal.any([signal, woken.signal]) : woken.signal;
      const elapsed = systemClock.sleep((due - elapsedMs()) / this.#speed, until);
      await Promise.race([elapsed, once(this.#jumps, 'jump', { signal: until })]).finally(() =>
        woken.abort(),
      );
    } while (elapsedMs() < due);
  }

  onJump(listener: () => void, signal: AbortSignal): void {
    this.#jumps.on('jump', listener);
    signal.addEventListener('abort', () => this.#jumps.off('jump', listener));
  }

  /** Jumps ahead, and wakes whoever was sleeping until then. */
  advance(ms: number): void {
    if (!Number.isFinite(ms)) throw new RangeError(`Expected a number of milliseconds, and got ${ms}.`);
    this.#offset += ms;
    this.#setBackMs += Math.max(0, -ms);
    this.#jumps.emit('jump');
  }
}
