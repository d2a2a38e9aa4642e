import { DAY } from '@shadowright/core';
import { branchOf, likeness, WAITS } from './waits.ts';

/**
 * The spans over which things are counted: about the last 3, 10, 40 and 250 decisions, the last two days and the
 * last 40, and from `byWait` on, the last five decisions after each kind of wait.
 */
export const SPAN = { now: 0, lately: 1, usually: 2, ever: 3, days: 4, weeks: 5, byWait: 6 } as const;

/** A fading count, for each span, of the owner's decisions of which something was true. */
export type Frequency = number[];

/** What one more decision does to a frequency: how much of each span stays, and what the decision adds to it. */
export interface Fading {
  keep: number[];
  add: number[];
}

const NEVER = Array.from(new Float64Array(SPAN.byWait + WAITS.length));

export function never(): Frequency {
  return NEVER.slice();
}

/** Only the owner's decisions fade a count, so it stands still while an agent acts. */
export function fadingAfter(waitedMs: number): Fading {
  const branch = branchOf(waitedMs);
  const [days, weeks] = [Math.exp(-waitedMs / (2 * DAY)), Math.exp(-waitedMs / (40 * DAY))];
  const keep = [2 / 3, 9 / 10, 39 / 40, 249 / 250, days, weeks];
  const add = [1, 1, 1, 1, 1, 1];
  for (let each = 0; each < WAITS.length; each++) {
    keep.push(1 - likeness(branch, each) / 5);
    add.push(likeness(branch, each));
  }
  return { keep, add };
}

export function observe(frequency: Frequency, happened: boolean, { keep, add }: Fading): void {
  for (let span = 0; span < frequency.length; span++) {
    frequency[span] = (frequency[span] ?? 0) * (keep[span] ?? 0) + (happened ? (add[span] ?? 0) : 0);
  }
}

export function shareOf(part: Frequency, whole: Frequency, span: number): number {
  return (part[span] ?? 0) / ((whole[span] ?? 0) + 0.5);
}
