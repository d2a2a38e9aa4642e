import type { Action, Experience } from '@shadowright/core';

/** Only a call that is likelier than not is corrected, or teaches a correction. */
const LIKELY = 0.5;
const CORRECTION = { pace: 0.07, kept: 0.997, most: 1 };

/**
 * An agent acts from a confidence of 0.85. A transfer cannot be undone, so one whose chance is only a little over
 * that is stated just under it. No call is ever stated above its chance.
 */
const HELD_BACK = { stated: 0.84, below: 0.91 };

interface Corrected {
  action: Action;
  /** Added to the log of the odds, where this wallet has proved the network too bold or too shy about the action. */
  correction: number;
}

/** Turns one branch's chances into confidences, in place. Only a likely pick changes, and its rivals make room. */
export function stateConfidences(chances: number[], choices: readonly Corrected[]): void {
  let pick = 0;
  while (pick < chances.length && (chances[pick] ?? 0) <= LIKELY) pick++;
  if (pick === chances.length) return;
  const { action, correction } = choices[pick] as Corrected;
  const chance = chances[pick] ?? 0;
  const corrected = chance / (chance + (1 - chance) * Math.exp(-correction));
  const isHeldBack = action.category === 'transfer' && corrected < HELD_BACK.below;
  const stated = isHeldBack ? Math.min(corrected, HELD_BACK.stated) : corrected;
  const room = stated > chance ? (1 - stated) / (1 - chance) : 1;
  for (let index = 0; index < chances.length; index++) {
    chances[index] = index === pick ? stated : (chances[index] ?? 0) * room;
  }
}

/** Moves a choice's correction by how a call of it turned out. */
export function correct(choice: Corrected, { call, hit }: Pick<Experience, 'call' | 'hit'>): void {
  if (!call || call.confidence <= LIKELY) return;
  const wasHeldBack = choice.action.category === 'transfer' && call.confidence === HELD_BACK.stated;
  const expected = wasHeldBack ? (HELD_BACK.stated + HELD_BACK.below) / 2 : call.confidence;
  const { pace, kept, most } = CORRECTION;
  choice.correction = Math.max(
    -most,
    Math.min(most, kept * choice.correction + pace * (Number(hit) - expected)),
  );
}
