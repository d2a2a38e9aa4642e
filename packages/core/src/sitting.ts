import { DAY, HOUR } from './primitives.ts';

/** Decisions with no longer gap than this between them are one sitting. */
export const SITTING_MS = 3 * HOUR;

/** How long before it is due a round opens, for a rhythm of this period. */
export function roundOpensBeforeMs(periodMs: number): number {
  if (periodMs < DAY) return Math.round(periodMs / 4);
  return Math.round(Math.min(Math.max(periodMs / 10, 6 * HOUR), 2 * DAY));
}
