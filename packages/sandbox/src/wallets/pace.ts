import { DAY, HOUR } from '@shadowright/core';
import { between } from '../random.ts';

const FIRST_WAIT_MS = 1500;
const FULL_PACE_MS = 180_000;
const AWAKE_MS = 16 * HOUR;

/** A stretch of time in which the sandbox was running. The present one has no end. */
export interface Run {
  start: number;
  end: number;
}

/** How long a wallet really waits, given its usual wait and how long the run has lasted. */
export type Manner = (waitMs: number, elapsedMs: number) => number;

export const clockwork: Manner = (waitMs) => waitMs;

/** Never twice the same wait, and asleep for a third of the day. */
export const byHand: Manner = (waitMs, elapsedMs) => {
  const drawn = waitMs * between(0.5, 1.5, 'wait', waitMs, elapsedMs);
  return (elapsedMs + drawn) % DAY < AWAKE_MS ? drawn : drawn + DAY - AWAKE_MS;
};

/**
 * When a demo wallet acts: only while the sandbox runs, so a long stop leaves nothing to catch up on.
 * It keeps `gapMs` for three minutes and then slows in step with the time that has passed, so that a run
 * of a year adds hundreds of transactions where a steady pace would add millions.
 */
export function* livePace(runs: readonly Run[], gapMs: number, manner: Manner): Generator<number> {
  for (const { start, end } of runs) {
    let at = start + FIRST_WAIT_MS;
    while (at <= end) {
      yield at;
      at += Math.round(manner(gapMs * Math.max(1, (at - start) / FULL_PACE_MS), at - start));
    }
  }
}
