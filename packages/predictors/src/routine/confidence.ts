import type { Action, Experience } from '@shadowright/core';

/** Only a call that is likelier than not is corrected, or teaches a correction. */
const LIKELY = 0.5;
const CORRECTION = { pace: 0.07, kept: 0.997, most: 1 };

/**
 * An agent acts from a confidence of 0.85, so near that line a confidence is a decision. There, calls are pooled
 * and each pool is stated as one figure. A transfer cannot be undone, and its pool falls
 * just short: it needs a chance of 0.91 to act. The pool of the other categories is centred on the line.
 */
const TRANSFERS = { from: 0.84, to: 0.91, stated: 0.84 };
const OTHERS = { from: 0.83, to: 0.88, stated: 0.85 };

interface Corrected {
  action: Action;
  /** Added to the log of the odds, where this wallet has proved the network too bold or too shy about the action. */
  correction: number;
}

/** Turns one branch's chances into confidences, in place. Only a likely pick changes, and its rivals make room. */
export function stateConfidences(chances: number[], habits: readonly Corrected[]): void {
  let pick = 0;
  while (pick < chances.length && (chances[pick] ?? 0) <= LIKELY) pick++;
  if (pick === chances.length) return;
  const { action, correction } = habits[pick] as Corrected;
  const chance = chances[pick] ?? 0;
  const corrected = chance / (chance + (1 - chance) * Math.exp(-correction));
  const pool = poolOf(action);
  const stated = corrected >= pool.from && corrected < pool.to ? pool.stated : corrected;
  const room = stated > chance ? (1 - stated) / (1 - chance) : 1;
  for (let index = 0; index < chances.length; index++) {
    chances[index] = index === pick ? stated : (chances[index] ?? 0) * room;
  }
}

/** Moves a habit's correction by how a call of it turned out. */
export function correct(habit: Corrected, { call, hit }: Pick<Experience, 'call' | 'hit'>): void {
  if (!call || call.confidence <= LIKELY) return;
  const pool = poolOf(habit.action);
  const expected = call.confidence === pool.stated ? (pool.from + pool.to) / 2 : call.confidence;
  const { pace, kept, most } = CORRECTION;
  habit.correction = Math.max(
    -most,
    Math.min(most, kept * habit.correction + pace * (Number(hit) - expected)),
  );
}

function poolOf({ category }: Action): typeof OTHERS {
  return category === 'transfer' ? TRANSFERS : OTHERS;
}
