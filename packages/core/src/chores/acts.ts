import { z } from 'zod';
import { actionSchema } from '../action.ts';
import { coinAmountSchema } from '../activity.ts';
import type { Memory } from '../memory.ts';
import { amountSchema } from '../primitives.ts';
import { sizeOf } from '../wallet/action-record.ts';

/** Enough for a sitting, and for a replica that learns of a hand-over only after it has read a few more memories. */
const KEPT = 16;

/** The part of a memory that a hand-over's rounds are followed by. */
export const actSchema = z.object({
  seq: z.int(),
  at: z.int(),
  digest: z.string(),
  action: actionSchema,
  byAgent: z.boolean(),
  size: amountSchema,
  spent: z.array(coinAmountSchema),
  received: z.array(coinAmountSchema),
});
export type Act = z.infer<typeof actSchema>;

export function withAct(acts: readonly Act[], memory: Memory): Act[] {
  const { seq, at, digest, action, byAgent, footprint } = memory;
  const { spent, received } = footprint;
  return [
    ...acts.slice(1 - KEPT),
    { seq, at, digest, action, byAgent, size: sizeOf(memory), spent, received },
  ];
}
