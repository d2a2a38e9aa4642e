import { DAY, describeDuration, HOUR, median, shortId } from '@shadowright/core';
import { activeDays, commonest, gapsOf, type Step, shareOf, spanOf, timesOf } from './history.ts';

const LONGEST_LOOP = 8;

/** Gives the evidence that a wallet is automated, or null. These need to know what its decisions did. */
type ActionSign = (steps: readonly Step[]) => string | null;

/** The pace spares a person whose only habit is to stake each week. */
const onePackage: ActionSign = (steps) => {
  const favourite = commonest(steps, ({ action }) => action.target);
  const isBusy = steps.length >= 40 && steps.length >= 3 * activeDays(timesOf(steps));
  if (!favourite[0] || !isBusy || favourite.length < 0.97 * steps.length) return null;
  const { category, target } = favourite[0].action;
  const place = category === 'transfer' ? 'address' : 'package';
  return `Nearly always one ${place}: ${favourite.length} of ${steps.length} decisions went to ${shortId(target)}.`;
};

/** A person's routine is a loop too. What tells a script is that it comes round several times a day. */
const scriptedLoop: ActionSign = (steps) => {
  const moves = steps.map(({ action }) => `${action.category}|${action.verb}|${action.target}`);
  for (let length = 2; length <= Math.min(LONGEST_LOOP, steps.length / 12); length += 1) {
    if (shareOf(moves.slice(length), (move, index) => move === moves[index]) < 0.8) continue;
    const laps = steps
      .slice(length - 1)
      .map((_, start) => ({ start, moves: moves.slice(start, start + length) }));
    const same = commonest(laps, (lap) => lap.moves.join());
    const lapTime = median(gapsOf(timesOf(steps), length)) ?? 0;
    if (!same[0] || new Set(same[0].moves).size === 1 || lapTime > 8 * HOUR) continue;
    const names = steps.slice(same[0].start, same[0].start + length).map(({ action }) => action.category);
    return `A scripted loop: ${names.join(', ')}, ${same.length} times over, once every ${describeDuration(lapTime)}.`;
  }
  return null;
};

/** An exchange or a pool, paying its customers. */
const payouts: ActionSign = (steps) => {
  const transfers = steps.filter(({ action }) => action.category === 'transfer');
  const recipients = new Set(transfers.map(({ action }) => action.target)).size;
  const span = spanOf(timesOf(steps));
  if (transfers.length < 0.9 * steps.length || recipients < Math.max(100, (2 * span) / DAY)) return null;
  return `Pays out like a service: ${recipients} different addresses in ${describeDuration(span)}, and little else.`;
};

const ACTION_SIGNS = [onePackage, scriptedLoop, payouts];

export function actionEvidence(steps: readonly Step[]): string[] {
  return ACTION_SIGNS.flatMap((sign) => sign(steps) ?? []);
}
