const FIRST_WAIT_MS = 1500;
const FULL_PACE_MS = 180_000;

/**
 * When a demo wallet acts. It starts afresh each time that the sandbox does, keeps `gapMs` for three minutes,
 * and then slows in step with the time that has passed. So a year away leaves hundreds of transactions
 * to catch up on, where a steady pace would leave millions.
 */
export function* livePace(starts: readonly number[], gapMs: number): Generator<number> {
  for (const [run, start] of starts.entries()) {
    const nextStart = starts[run + 1] ?? Infinity;
    for (let at = start + FIRST_WAIT_MS; at < nextStart + FIRST_WAIT_MS; ) {
      yield at;
      at += Math.round(gapMs * Math.max(1, (at - start) / FULL_PACE_MS));
    }
  }
}
