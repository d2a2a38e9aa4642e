import { type Action, NO_PREDICTION, type Prediction } from '@shadowright/core';

/** A recipient that no branch picks is kept from this chance on, since a policy may join it with the pick. */
const RUNNER_UP_CHANCE = 0.05;

/** The chance of each action that a predictor considered, for waits up to `withinMs`. */
export interface BranchChances {
  withinMs: number | null;
  chances: readonly number[];
}

/**
 * Makes a prediction that is small enough to store in every memory: it keeps only the actions that a branch
 * picks, and their rival recipients. Of equal chances, the earlier action wins.
 */
export function toPrediction(
  actions: readonly Action[],
  branchChances: readonly BranchChances[],
  reasonsFor: (index: number) => string[],
): Prediction {
  if (actions.length === 0) return NO_PREDICTION;
  const picks = branchChances.map(({ chances }) => indexOfLargest(chances));
  const isKept = actions.map(() => false);
  branchChances.forEach(({ chances }, branch) => {
    const pick = picks[branch] ?? 0;
    const { category, coin } = actions[pick] as Action;
    isKept[pick] = true;
    if (category !== 'transfer') return;
    for (let index = 0; index < actions.length; index++) {
      const rival = actions[index] as Action;
      isKept[index] ||=
        (chances[index] ?? 0) >= RUNNER_UP_CHANCE && rival.category === category && rival.coin === coin;
    }
  });
  const kept: number[] = [];
  const candidates: Prediction['candidates'] = [];
  actions.forEach((action, index) => {
    if (!isKept[index]) return;
    kept.push(index);
    candidates.push({ action, reasons: reasonsFor(index) });
  });
  return {
    candidates,
    branches: branchChances.map(({ withinMs, chances }, branch) => ({
      withinMs,
      pick: kept.indexOf(picks[branch] ?? 0),
      confidences: kept.map((index) => roundChance(chances[index] ?? 0)),
    })),
  };
}

/** Rounds down, so that rounding neither lifts a call over a threshold nor a sum over 1. */
export function roundChance(chance: number): number {
  return Math.floor(Math.max(0, chance) * 10_000 + 1e-6) / 10_000;
}

/** @example cite([7, 4]) // 'memories 7, 4' */
export function cite(seqs: readonly number[]): string {
  return `${seqs.length === 1 ? 'memory' : 'memories'} ${seqs.join(', ')}`;
}

function indexOfLargest(values: readonly number[]): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) {
    if ((values[index] ?? 0) > (values[best] ?? 0)) best = index;
  }
  return best;
}
