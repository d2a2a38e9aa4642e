import { DAY, HOUR } from '../../primitives.ts';
import type { Sitting } from './series.ts';

const WEEK = 7 * DAY;

/** How long an owner with a daily chore rests after the latest round, going by the same weekday in the two weeks before. */
export function restAfter(rounds: readonly Sitting[], periodMs: number): number {
  if (Math.round(periodMs / DAY) !== 1) return 0;
  const latest = rounds.at(-1)?.at ?? 0;
  const daysOff = (weeksAgo: number): number => {
    const index = rounds.findLastIndex(({ at }) => Math.abs(latest - weeksAgo * WEEK - at) < 12 * HOUR);
    const [round, next] = [rounds[index], rounds[index + 1]];
    return round && next ? Math.round((next.at - round.at) / DAY) - 1 : 0;
  };
  return Math.max(0, Math.min(daysOff(1), daysOff(2))) * DAY;
}
