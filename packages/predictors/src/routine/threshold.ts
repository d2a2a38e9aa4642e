import type { Action } from '@shadowright/core';

/**
 * An agent acts from a confidence of 0.85, so near that line a confidence is a decision. There, calls are pooled
 * and each pool is stated as one figure that its calls bear out. A transfer cannot be undone, and its pool falls
 * just short: it needs a chance of 0.91 to act. The pool of the other categories is centred on the line.
 */
const TRANSFERS = { from: 0.84, to: 0.91, stated: 0.84 };
const OTHERS = { from: 0.82, to: 0.88, stated: 0.85 };

/** Restates one branch's chances, in place, if its pick is near the line. */
export function settleNearLine(chances: number[], actions: readonly Action[]): void {
  for (let pick = 0; pick < actions.length; pick++) {
    const chance = chances[pick] ?? 0;
    const pool = actions[pick]?.category === 'transfer' ? TRANSFERS : OTHERS;
    if (chance < pool.from || chance >= pool.to) continue;
    const room = Math.min(1, (1 - pool.stated) / (1 - chance));
    chances.forEach((other, index) => {
      chances[index] = index === pick ? pool.stated : other * room;
    });
    return;
  }
}
