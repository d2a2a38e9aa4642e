import { z } from 'zod';
import { median } from '../median.ts';
import type { Memory } from '../memory.ts';
import { HOUR } from '../primitives.ts';

/** How many of the owner's transactions of an action count as recent. */
const RECENT = 10;
/** A longer gap ends a sitting. */
const BREAK_MS = HOUR;
const DUE_SHARE = 0.75;

/** How the owner does one action. Recipients that the policy joins share a habit. */
export const habitSchema = z.object({
  /** The owner's own latest decisions of it, oldest first. */
  seqs: z.array(z.int()),
  /** The targets that the owner has really used. */
  targets: z.array(z.string()),
  /** The owner's latest gaps. One with an act of the agent in it says nothing of the owner's rhythm, and is left out. */
  gaps: z.array(z.int()),
  /** The latest of those that were breaks, kept apart so that a long sitting cannot crowd them out. */
  breaks: z.array(z.int()),
  lastAt: z.int(),
  lastByAgent: z.boolean(),
});
export type Habit = z.infer<typeof habitSchema>;

export function afterDoing(before: Habit | undefined, { seq, at, action, byAgent }: Memory): Habit {
  const { seqs = [], targets = [], gaps = [], breaks = [] } = before ?? {};
  if (byAgent) return { seqs, targets, gaps, breaks, lastAt: at, lastByAgent: true };
  const gap = before && !before.lastByAgent ? [Math.max(0, at - before.lastAt)] : [];
  return {
    seqs: [...seqs, seq].slice(-RECENT),
    targets: targets.includes(action.target) ? targets : [...targets, action.target],
    gaps: [...gaps, ...gap].slice(-RECENT),
    breaks: [...breaks, ...gap.filter((length) => length > BREAK_MS)].slice(-RECENT),
    lastAt: at,
    lastByAgent: false,
  };
}

/**
 * The owner's usual gap, given the time since the action was last done or granted. Short gaps count only while the
 * sitting lasts: two payments a minute apart each month must not make the payment due every day.
 */
export function usualGap({ gaps, breaks }: Habit, sinceLastMs: number): number | undefined {
  const short = gaps.filter((gap) => gap <= BREAK_MS);
  const pace = short.length * 2 >= gaps.length ? median(short) : undefined;
  return pace !== undefined && sinceLastMs <= Math.max(BREAK_MS, 2 * pace) ? pace : median(breaks);
}

export function dueAt(lastAt: number, gap: number): number {
  return lastAt + gap * DUE_SHARE;
}
