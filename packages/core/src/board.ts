import { z } from 'zod';
import { type Action, CATEGORIES, categorySchema, perCategory } from './action.ts';
import {
  afterCall,
  categoriesAtStake,
  describeLicence,
  licenceSchema,
  SHOWN_CALLS,
  type Standing,
  standingSchema,
  UNPROVEN,
} from './licence.ts';
import { breakInChain, callOf, type Memory } from './memory.ts';
import { DEFAULT_POLICY, type Policy, sameUnderPolicy } from './policy.ts';

const MAX_CURVE_POINTS = 120;
const MAX_MILESTONES = 100;

const curvePointSchema = z.object({ seq: z.int(), overall: z.number(), lastTen: z.number() });

const totals = {
  memories: z.int(),
  /** Among the owner's own decisions. */
  hits: z.int(),
  /** Memories of transactions that Shadowright granted. They are no evidence. */
  agentActs: z.int(),
  /** The latest calls in any category, oldest first. */
  calls: z.array(z.boolean()),
  lastActivityAt: z.int().nullable(),
  /** The predictor that the licences belong to. */
  predictor: z.string().nullable(),
  curve: z.array(curvePointSchema),
  /** The latest licences won and revoked. */
  milestones: z.array(
    z.object({
      seq: z.int(),
      at: z.int(),
      category: categorySchema,
      change: z.enum(['licensed', 'revoked']),
    }),
  ),
  /** A gap or a broken hash in the memories. Nothing is licensed while there is one. */
  broken: z.string().nullable(),
};

/** The running state of the fold. It is plain data, so that it can be stored as a snapshot. */
export const tallySchema = z.object({
  ...totals,
  head: z.object({ seq: z.int(), hash: z.string(), digest: z.string() }).nullable(),
  standings: z.record(categorySchema, standingSchema),
  /** The curve keeps every so-manieth point, to stay small however long the history. */
  curveStride: z.int(),
});
export type Tally = z.infer<typeof tallySchema>;

export const boardSchema = z.object({ address: z.string(), ...totals, licences: z.array(licenceSchema) });
export type Board = z.infer<typeof boardSchema>;

export const EMPTY_TALLY: Tally = {
  memories: 0,
  hits: 0,
  agentActs: 0,
  calls: [],
  lastActivityAt: null,
  predictor: null,
  curve: [],
  milestones: [],
  broken: null,
  head: null,
  standings: perCategory(() => UNPROVEN),
  curveStride: 1,
};

/** The part of a memory that a board is made from. */
export interface Judged extends Pick<Memory, 'seq' | 'at' | 'action' | 'timing' | 'byAgent' | 'predictor'> {
  predicted: Action | undefined;
}

/** One step of the fold that makes a board from memories and a policy. */
export function tallyMemory(before: Tally, memory: Memory, policy: Policy): Tally {
  if (before.broken) return before;
  const broken = breakInChain(before.head, memory);
  if (broken) return breakTally(before, broken);
  const { seq, hash, digest, at, action, timing, byAgent, predictor } = memory;
  const judged = { seq, at, action, timing, byAgent, predictor, predicted: callOf(memory)?.action };
  return { ...tallyJudged(before, judged, policy), head: { seq, hash, digest } };
}

/** The same step without the hash chain, for a history that is judged in one go and never stored. */
export function tallyJudged(before: Tally, judged: Judged, policy: Policy): Tally {
  // A licence belongs to the predictor that earned it.
  const isNewPredictor = before.predictor !== null && before.predictor !== judged.predictor.name;
  const after: Tally = {
    ...before,
    memories: judged.seq,
    lastActivityAt: judged.at,
    predictor: judged.predictor.name,
    standings: isNewPredictor ? withoutEvidence(before) : { ...before.standings },
  };
  if (judged.byAgent) after.agentActs += 1;
  else countCall(after, judged, policy);
  markMilestones(before, after, judged);
  return after;
}

/** Ends the fold, and every licence with it. */
export function breakTally(tally: Tally, why: string): Tally {
  return { ...tally, broken: why, standings: withoutEvidence(tally) };
}

function countCall(tally: Tally, { action, predicted, timing, at }: Judged, policy: Policy): void {
  const hit = predicted !== undefined && sameUnderPolicy(policy, predicted, action);
  for (const category of categoriesAtStake(action, predicted)) {
    const rules = policy.rules[category];
    // A miss counts however it was timed: a slow predictor must not be able to hide one.
    if (hit && rules.liveOnly && timing !== 'live') continue;
    tally.standings[category] = afterCall(tally.standings[category], rules, hit, at);
  }
  tally.hits += Number(hit);
  tally.calls = [...tally.calls, hit].slice(-SHOWN_CALLS);
  if ((tally.memories - tally.agentActs) % tally.curveStride !== 0) return;
  tally.curve = [...tally.curve, latestPoint(tally)];
  if (tally.curve.length < MAX_CURVE_POINTS) return;
  tally.curve = tally.curve.filter((_, index) => index % 2 === 1);
  tally.curveStride *= 2;
}

function markMilestones(before: Tally, after: Tally, { seq, at }: Judged): void {
  for (const category of CATEGORIES) {
    const licensed = after.standings[category].state === 'licensed';
    if (licensed === (before.standings[category].state === 'licensed')) continue;
    const change = licensed ? 'licensed' : 'revoked';
    after.milestones = [...after.milestones.slice(1 - MAX_MILESTONES), { seq, at, category, change }];
  }
}

function withoutEvidence({ standings }: Tally): Tally['standings'] {
  return perCategory((category): Standing => {
    const { state, revocations } = standings[category];
    return { ...UNPROVEN, revocations: revocations + Number(state === 'licensed') };
  });
}

function latestPoint({ memories, agentActs, hits, calls }: Tally): Board['curve'][number] {
  const share = (part: number, whole: number): number => Math.round((part / whole) * 1000) / 1000;
  return {
    seq: memories,
    overall: share(hits, memories - agentActs),
    lastTen: share(calls.filter(Boolean).length, calls.length),
  };
}

export function boardOf(address: string, tally: Tally, policy: Policy): Board {
  const { head: _head, curveStride: _stride, standings, curve, ...rest } = tally;
  const curveIsCurrent = tally.calls.length === 0 || curve.at(-1)?.seq === tally.memories;
  return {
    address,
    ...rest,
    curve: curveIsCurrent ? curve : [...curve, latestPoint(tally)],
    licences: CATEGORIES.map((category) =>
      describeLicence(category, standings[category], policy.rules[category]),
    ),
  };
}

/** The board is a pure fold of the memories and the policy. */
export function foldBoard(address: string, memories: Iterable<Memory>, policy = DEFAULT_POLICY): Board {
  let tally = EMPTY_TALLY;
  for (const memory of memories) tally = tallyMemory(tally, memory, policy);
  return boardOf(address, tally, policy);
}
