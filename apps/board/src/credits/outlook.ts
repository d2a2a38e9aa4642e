import type { Credits } from '@shadowright/shared';
import { date, duration } from '../words/format.ts';

const DAY = 86_400_000;

/** How long the budget will last, measured against the day that it renews. */
export function outlookOf(credits: Credits, now: number): { short: boolean; value: string; note: string } {
  const { used, budget, daysLeft, renewsAt } = credits;
  const renewal = `renews on ${date(renewsAt)}`;
  if (credits.problem) return { short: true, value: 'Unknown', note: 'The chain is not being read' };
  if (used >= budget) return { short: true, value: 'Spent', note: `It ${renewal}` };
  if (daysLeft === null) return { short: false, value: 'Not in use', note: `It ${renewal}` };
  const short = now + daysLeft * DAY < renewsAt;
  return {
    short,
    value: daysLeft > 365 ? 'Over a year' : duration(daysLeft * DAY),
    note: short ? `Runs out before it ${renewal}` : `Enough: it ${renewal}`,
  };
}
