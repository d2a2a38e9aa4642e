import type { RoundTimes } from '../../chores/calendar/schedule.ts';
import { roundOpensBeforeMs, SITTING_MS } from '../../sitting.ts';
import { type ActionRecord, MAX_REPEATS } from '../../wallet/action-record.ts';
import { learnedRhythm } from './learned-schedule.ts';

/** A round that is this much of a period late is missed, or it would be done back to back with the next. */
const LATEST = 0.75;

/** The latest round of an action that has opened, on the owner's own schedule. */
export interface Round extends RoundTimes {
  /** How many more times the action may be done in it. */
  left: number;
  /** How much it has moved so far. */
  moved: bigint;
  nextOpensAt: number;
  nextDueAt: number;
}

/** As many as the owner's rounds usually have. Of two middle values, the smaller. */
export function usualRepeats({ rounds }: ActionRecord): number {
  const counts = rounds.map(({ repeats }) => repeats).sort((a, b) => a - b);
  return Math.min(counts[(counts.length - 1) >> 1] ?? 1, MAX_REPEATS);
}

/** Undefined if the owner has no rhythm for the action. Only the owner's own rounds set the times. */
export function currentRound(record: ActionRecord, now: number): Round | undefined {
  const rhythm = learnedRhythm(record);
  const owners = record.rounds.at(-1);
  if (!rhythm || !owners) return undefined;
  const { periodMs, firstDueAt } = rhythm;
  const leadMs = roundOpensBeforeMs(periodMs);
  const dueAt = Math.max(firstDueAt, rhythm.dueBy(now + leadMs));
  const nextDueAt = rhythm.dueAfter(dueAt);
  const [opensAt, nextOpensAt] = [dueAt - leadMs, nextDueAt - leadMs];

  // The owner's own round can be finished only while their sitting lasts. An agent may have begun it before them.
  const isOwners = owners.lastAt >= opensAt || dueAt === firstDueAt;
  const closesAt = Math.min(
    nextOpensAt,
    isOwners ? owners.lastAt + SITTING_MS : dueAt + Math.round((nextDueAt - dueAt) * LATEST),
  );
  const byAgent = record.agentActs.filter(({ at }) => at >= (isOwners ? owners.at - periodMs / 2 : opensAt));
  const done = byAgent.length + (isOwners ? owners.repeats : 0);
  return {
    opensAt,
    dueAt,
    closesAt,
    left: now < closesAt ? Math.max(0, usualRepeats(record) - done) : 0,
    moved: byAgent.reduce((sum, { amount }) => sum + amount, isOwners ? owners.total : 0n),
    nextOpensAt,
    nextDueAt,
  };
}
