const FIRST_WAIT_MS = 1500;
const FULL_PACE_MS = 180_000;

/** A stretch of time in which the sandbox was running. The present one has no end. */
export interface Run {
  start: number;
  end: number;
}

/**
 * When a demo wallet acts: only while the sandbox runs, so a long stop leaves nothing to catch up on.
 * It keeps `gapMs` for three minutes and then slows in step with the time that has passed, so that a run
 * of a year adds hundreds of transactions where a steady pace would add millions.
 */
export function* livePace(runs: readonly Run[], gapMs: number): Generator<number> {
  for (const { start, end } of runs) {
    let at = start + FIRST_WAIT_MS;
    while (at <= end) {
      yield at;
      at += Math.round(gapMs * Math.max(1, (at - start) / FULL_PACE_MS));
    }
  }
}
