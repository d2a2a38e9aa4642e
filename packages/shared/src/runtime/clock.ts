import { setTimeout as sleep } from 'node:timers/promises';

/** The time that rules and budgets go by. Tests give services a simulated one. */
export interface Clock {
  now(): number;
  /** Rejects if `signal` aborts first. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
  /** A simulated clock calls `listener` after each jump, until `signal`. */
  onJump?(listener: () => void, signal: AbortSignal): void;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) => sleep(Math.min(Math.max(0, ms), LONGEST_TIMER_MS), undefined, { signal }),
};
