import type { Timing } from '@shadowright/core';

/** How a prediction stood to the decision that it was made for. */
export function timingOf(times: { watchedAt: number; sealedAt: number; decidedAt: number }): Timing {
  if (times.decidedAt < times.watchedAt) return 'replayed';
  return times.sealedAt < times.decidedAt ? 'live' : 'late';
}
