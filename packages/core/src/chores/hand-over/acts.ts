import { z } from 'zod';
import { actionSchema } from '../../action.ts';
import { coinAmountSchema } from '../../activity.ts';
import type { Memory } from '../../memory.ts';
import { amountSchema } from '../../primitives.ts';
import { sizeOf } from '../../wallet/action-record.ts';
import { finderIn } from '../finding/series.ts';
import type { ChoreTally } from '../finding/tally.ts';

/** Enough for a sitting, and for a replica that learns of a hand-over only after it has read a few more memories. */
const KEPT = 16;

/** The fields of a memory that are needed to follow a hand-over's rounds. */
export const actSchema = z.object({
  seq: z.int(),
  at: z.int(),
  digest: z.string(),
  action: actionSchema,
  byAgent: z.boolean(),
  /** Whether it was a step of a chore that shares the action with another. */
  isShared: z.boolean(),
  size: amountSchema,
  spent: z.array(coinAmountSchema),
  received: z.array(coinAmountSchema),
});
export type Act = z.infer<typeof actSchema>;

/** `chores` must have seen the memory. */
export function withAct(acts: readonly Act[], memory: Memory, chores: ChoreTally): Act[] {
  const series = finderIn(chores.series)(chores.recent.at(-1)?.ref ?? 0);
  const isShared = series !== undefined && series.lastAt !== memory.at;
  const { seq, at, digest, action, byAgent, footprint } = memory;
  const { spent, received } = footprint;
  return [
    ...acts.slice(1 - KEPT),
    { seq, at, digest, action, byAgent, isShared, size: sizeOf(memory), spent, received },
  ];
}
