import { type Experience, SITTING_MS } from '@shadowright/core';
import type { Choice } from './choice.ts';

/** How a decision stood to those before it: the same again, back to the one before, another known one, or new. */
export const TURN = { repeat: 0, back: 1, known: 2, new: 3 } as const;
export type Turn = (typeof TURN)[keyof typeof TURN];

/** Where a wallet stands after a decision, whoever made it. */
export interface Situation {
  at: number;
  waitedMs: number;
  last: Choice;
  /** Ids of the latest choices, the last one first. */
  latestIds: readonly number[];
  /** The latest three turns, two bits each, the last one lowest. */
  turns: number;
  /** How many times in a row the last action was taken. */
  run: number;
  /** The choice before that run. */
  before: Choice | undefined;
  burst: number;
  opener: Choice;
  stepOfBurst: number;
  received: readonly string[];
}

export function turnTo(choice: Choice, from: Situation | undefined): Turn {
  if (choice.count === 0) return TURN.new;
  if (choice === from?.last) return TURN.repeat;
  return choice === from?.before ? TURN.back : TURN.known;
}

export function advance(from: Situation | undefined, last: Choice, experience: Experience): Situation {
  const { at, received, byAgent } = experience;
  const waitedMs = from ? Math.max(0, at - from.at) : 0;
  const repeated = from?.last === last ? from : undefined;
  const ongoing = waitedMs <= SITTING_MS ? from : undefined;
  const run = (repeated?.run ?? 0) + 1;
  return {
    at,
    waitedMs,
    last,
    latestIds: [last.id, ...(from?.latestIds.slice(0, 5) ?? [])],
    turns: (((from?.turns ?? 0x3f) << 2) | turnTo(last, from)) & 0x3f,
    // A long run breeds confidence, so an agent cannot make one longer than the owner ever did.
    run: byAgent ? Math.max(1, Math.min(run, last.longestRun)) : run,
    before: repeated ? repeated.before : from?.last,
    burst: ongoing?.burst ?? (from?.burst ?? 0) + 1,
    opener: ongoing?.opener ?? last,
    stepOfBurst: (ongoing?.stepOfBurst ?? 0) + 1,
    received,
  };
}

/** The ways in which two situations can be alike, by their place in `keysOf`. */
export const CUE = {
  lastAction: 0,
  lastTwo: 1,
  lastThree: 2,
  lastSix: 3,
  runOfAction: 4,
  lastFollower: 5,
  actionBefore: 6,
  category: 7,
  target: 8,
  coin: 9,
  stepOfBurst: 10,
  turns: 11,
} as const;
export const CUE_COUNT = Object.keys(CUE).length;

/** One key for each cue. Two situations are alike by a cue when its keys are equal. */
export function keysOf({ last, latestIds, run, opener, stepOfBurst, turns }: Situation): number[] {
  const lastTwo = mix(last.id, latestIds[1] ?? 0);
  const lastThree = mix(lastTwo, latestIds[2] ?? 0);
  return [
    last.id,
    lastTwo,
    lastThree,
    latestIds.reduce(mix),
    mix(last.id, run),
    mix(last.id, last.followedBy),
    latestIds[1] ?? 0,
    last.category.id,
    last.target.id,
    last.coin.id,
    mix(opener.id, Math.min(stepOfBurst, 12)),
    turns,
  ];
}

function mix(key: number, value: number): number {
  return (Math.imul(key ^ (key >>> 15), 0x2c1b3c6d) + value) | 0;
}
