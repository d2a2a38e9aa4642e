import { z } from 'zod';
import { actionSchema } from '../../action.ts';
import { coinAmountSchema } from '../../activity.ts';
import { type LicenceRules, type Standing, standingSchema } from '../../licence.ts';
import type { Policy } from '../../policy.ts';
import { timeSchema } from '../../primitives.ts';
import { type RoundTimes, roundAt, timesOf } from '../calendar/schedule.ts';
import { rulesFor } from '../finding/evidence.ts';
import { type NumberedStep, stepsOfRound, type Terms, termsSchema } from './terms.ts';

export const doerSchema = z.enum(['agent', 'owner', 'approved']);
export type Doer = z.infer<typeof doerSchema>;

export const missSchema = z.enum(['rejected', 'done-differently', 'done-twice']);

/** A memory that took one of a round's steps. */
export const takenStepSchema = z.object({
  step: z.int(),
  seq: z.int(),
  at: timeSchema,
  digest: z.string(),
  by: doerSchema,
  withinTerms: z.boolean(),
  spent: z.array(coinAmountSchema),
  received: z.array(coinAmountSchema),
});
export type TakenStep = z.infer<typeof takenStepSchema>;

const pastRoundSchema = z.object({
  dueAt: timeSchema,
  closesAt: timeSchema,
  at: timeSchema,
  outcome: z.enum(['done', 'skipped', 'missed', 'rejected']),
  by: doerSchema.nullable(),
  digests: z.array(z.string()),
  spent: z.array(coinAmountSchema),
});
export type PastRound = z.infer<typeof pastRoundSchema>;

/** The part of a hand-over that is kept with the memories. An agent's rounds do not change it. */
export const savedHandOverSchema = z.object({
  terms: termsSchema,
  since: timeSchema,
  takenBackAt: timeSchema.nullable(),
  /** Every action that its terms have had or were proposed with. No category licence allows these any more. */
  governs: z.array(actionSchema),
  standing: standingSchema,
  lastMiss: missSchema.nullable(),
  /** Where it stood when it last changed. After a restore, later rounds are read again from the memories. */
  resume: z.object({ round: z.int(), afterSeq: z.int() }),
});
export type SavedHandOver = z.infer<typeof savedHandOverSchema>;

export const handOverSchema = savedHandOverSchema.extend({
  /** The first round that is not over, and the steps taken in it. */
  round: z.int(),
  taken: z.array(takenStepSchema),
  /** Newest first. */
  past: z.array(pastRoundSchema),
  /** What subscribers have been told: the latest rounds announced as upcoming and as due, and the end. */
  told: z.object({ upcoming: z.int(), due: z.int(), end: z.enum(['ending', 'ended']).nullable() }),
});
export type HandOver = z.infer<typeof handOverSchema>;

export function savedPartOf({ round, taken, past, told, ...saved }: HandOver): SavedHandOver {
  return saved;
}

export function resumed(saved: SavedHandOver): HandOver {
  return {
    ...saved,
    round: saved.resume.round,
    taken: [],
    past: [],
    told: { upcoming: -1, due: -1, end: null },
  };
}

export function isRunning({ takenBackAt, terms }: HandOver, now: number): boolean {
  return takenBackAt === null && now < terms.endsAt;
}

export interface OpenRound extends RoundTimes {
  index: number;
  steps: NumberedStep[];
  taken: TakenStep[];
  /** The steps that are still to be taken. */
  left: NumberedStep[];
}

export function roundOf({ terms, round, taken: all }: HandOver, index: number): OpenRound {
  const times = timesOf(terms, index);
  const steps = stepsOfRound(terms, index);
  const taken = index === round ? all : [];
  const left = steps.filter((step) => !taken.some((each) => each.step === step.index));
  return { ...times, closesAt: Math.min(times.closesAt, terms.endsAt), index, steps, taken, left };
}

/** The round that is open or comes next, or undefined if there is none. One that has closed is not made up. */
export function nextRoundOf(handOver: HandOver, now: number): OpenRound | undefined {
  if (!isRunning(handOver, now)) return undefined;
  const round = roundOf(handOver, Math.max(handOver.round, roundAt(handOver.terms, now)));
  return round.dueAt < handOver.terms.endsAt ? round : undefined;
}

/** A round in which the owner took any step counts as theirs, since they may be about to take the next. */
export function doerOf(taken: readonly TakenStep[]): Doer | null {
  return (
    (['owner', 'approved', 'agent'] as const).find((doer) => taken.some(({ by }) => by === doer)) ?? null
  );
}

export function rulesUnder(policy: Policy, { steps, hitsNeeded }: Terms): LicenceRules {
  const rules = rulesFor(
    policy,
    steps.map(({ action }) => action),
  );
  if (hitsNeeded === null) return rules;
  return {
    ...rules,
    hitsNeeded,
    window: Math.max(rules.window, hitsNeeded),
    minMemories: Math.min(rules.minMemories, hitsNeeded),
    probation: Math.min(rules.probation, hitsNeeded),
  };
}

/** Its calls under the rules as they now are, which the policy or the owner may have changed since the last call. */
export function standingOf(
  { standing, terms }: Pick<HandOver, 'standing' | 'terms'>,
  policy: Policy,
): Standing {
  const rules = rulesUnder(policy, terms);
  const streak = standing.calls.length - 1 - standing.calls.lastIndexOf(false);
  const probation = Math.min(standing.probation, Math.max(0, rules.probation - streak));
  const isEarned =
    standing.calls.at(-1) !== false &&
    probation === 0 &&
    standing.calls.slice(-rules.window).filter(Boolean).length >= rules.hitsNeeded;
  const unlocked = isEarned && !rules.never ? 'licensed' : 'shadowing';
  return { ...standing, probation, state: standing.memories < rules.minMemories ? 'locked' : unlocked };
}
