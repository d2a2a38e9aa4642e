import { z } from 'zod';
import { actionSchema } from '../action.ts';
import type { Activity } from '../activity.ts';
import { amountOf, largest, smallest } from '../amounts.ts';
import type { Memory } from '../memory.ts';
import { amountSchema } from '../primitives.ts';
import { SITTING_MS } from '../sitting.ts';

/** How many of the owner's transactions of an action are precedents. */
const PRECEDENTS = 10;
/** How many of the owner's rounds set the limits. */
const ROUNDS = 10;
/** Enough to hold three weekends of an action that is done on weekdays. */
const GAPS = 16;

/** The most repeats that an agent gets in one round, however many the owner's have. */
export const MAX_REPEATS = 50;

/** One sitting in which the owner did the action, once or more. */
const ownerRoundSchema = z.object({
  at: z.int(),
  lastAt: z.int(),
  repeats: z.int(),
  smallest: amountSchema,
  largest: amountSchema,
  total: amountSchema,
});

const gapSchema = z.object({ from: z.int(), to: z.int() });
export type Gap = z.infer<typeof gapSchema>;

/** When one action was done, and for how much. Recipients that the policy joins share a record. */
export const actionRecordSchema = z.object({
  action: actionSchema,
  /** The owner's own latest decisions of it. Every list here has the oldest first. */
  seqs: z.array(z.int()),
  /** The targets that the owner has really used. */
  targets: z.array(z.string()),
  rounds: z.array(ownerRoundSchema),
  /** From one of the owner's rounds to the next. One in which an agent did a round says nothing, and is left out. */
  gaps: z.array(gapSchema),
  agentActs: z.array(z.object({ at: z.int(), amount: amountSchema })),
  /** The latest decision of it, whoever made it. */
  lastSeq: z.int(),
});
export type ActionRecord = z.infer<typeof actionRecordSchema>;

const NEVER_DONE = { seqs: [], targets: [], rounds: [], gaps: [], agentActs: [], lastSeq: 0 };

/** How much of its action's coin an activity moves. That includes any fee in the same coin. */
export function sizeOf({ action, amount, footprint }: Activity): bigint {
  return largest([amount ?? 0n, amountOf(footprint.spent, action.coin)]);
}

export function afterDoing(record: ActionRecord | undefined, memory: Memory): ActionRecord {
  const { seq, at, action } = memory;
  const before: ActionRecord = record ?? { ...NEVER_DONE, action };
  const amount = sizeOf(memory);
  if (memory.byAgent) {
    return { ...before, agentActs: [...before.agentActs, { at, amount }].slice(-MAX_REPEATS), lastSeq: seq };
  }
  return {
    action,
    seqs: [...before.seqs, seq].slice(-PRECEDENTS),
    targets: before.targets.includes(action.target) ? before.targets : [...before.targets, action.target],
    ...withOwnerAct(before, at, amount),
    agentActs: before.agentActs,
    lastSeq: seq,
  };
}

function withOwnerAct(
  { rounds, gaps, agentActs }: ActionRecord,
  at: number,
  amount: bigint,
): Pick<ActionRecord, 'rounds' | 'gaps'> {
  const last = rounds.at(-1);
  if (last && at - last.lastAt <= SITTING_MS) {
    const repeated = {
      at: last.at,
      lastAt: at,
      repeats: last.repeats + 1,
      smallest: smallest([last.smallest, amount]),
      largest: largest([last.largest, amount]),
      total: last.total + amount,
    };
    return { rounds: rounds.with(-1, repeated), gaps };
  }
  const round = { at, lastAt: at, repeats: 1, smallest: amount, largest: amount, total: amount };
  const isOwnersGap = last && (agentActs.at(-1)?.at ?? 0) <= last.lastAt + SITTING_MS;
  return {
    rounds: [...rounds, round].slice(-ROUNDS),
    gaps: isOwnersGap ? [...gaps, { from: last.at, to: at }].slice(-GAPS) : gaps,
  };
}
