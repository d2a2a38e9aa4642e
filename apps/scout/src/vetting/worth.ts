import { actionKey, DAY } from '@shadowright/core';
import { type Step, shareOf, spanOf, timesOf } from './history.ts';

/** How much there is to learn from a history, from 0 to 1: the mean of its breadth, its length and its change. */
export function worthOf(steps: readonly Step[]): number {
  return Math.round((100 * (breadth(steps) + length(steps) + change(steps))) / 3) / 100;
}

/** Full at four categories in equal use. A category that was used once adds next to nothing. */
function breadth(steps: readonly Step[]): number {
  const groups = [...Map.groupBy(steps, ({ action }) => action.category).values()];
  const entropy = groups.reduce(
    (sum, { length }) => sum - (length / steps.length) * Math.log(length / steps.length),
    0,
  );
  return Math.min(1, entropy / Math.log(4));
}

/** Full at twelve weeks and a hundred decisions. */
function length(steps: readonly Step[]): number {
  return Math.sqrt(Math.min(1, spanOf(timesOf(steps)) / (84 * DAY)) * Math.min(1, steps.length / 100));
}

/** How far repeated actions lean to one half of the history. What was done once or twice is noise. */
function change(steps: readonly Step[]): number {
  const places = steps.map(({ action }, index) => ({
    key: actionKey(action),
    isEarly: index < steps.length / 2,
  }));
  const repeated = [...Map.groupBy(places, ({ key }) => key).values()].filter(({ length }) => length >= 3);
  const moved = repeated.reduce(
    (sum, uses) => sum + uses.length * Math.abs(2 * shareOf(uses, ({ isEarly }) => isEarly) - 1),
    0,
  );
  return moved / Math.max(1, steps.length);
}
