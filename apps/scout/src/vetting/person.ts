import { DAY, describeDuration, plural } from '@shadowright/core';
import {
  activeDays,
  commonest,
  EVEN_NIGHT_SHARE,
  percent,
  quietestNight,
  type Step,
  shareOf,
  spanOf,
  timesOf,
} from './history.ts';

/** Something that every person shows. It gives the evidence whether or not it holds. */
export interface Trait {
  holds: boolean;
  evidence: string;
}

export function longHistory(times: readonly number[]): Trait {
  const [days, span] = [activeDays(times), spanOf(times)];
  const holds = times.length >= 20 && days >= 5 && span >= 7 * DAY;
  const seen = `${plural(times.length, 'transaction')} on ${plural(days, 'day')}, over ${describeDuration(span)}`;
  return { holds, evidence: holds ? `${seen}.` : `Too short a history to tell: ${seen}.` };
}

function sleep(times: readonly number[]): Trait {
  const { from, to, activeHours, share } = quietestNight(times);
  // In standard errors, since some six hours of any wallet's day are the quietest by chance.
  const depth =
    (EVEN_NIGHT_SHARE - share) / Math.sqrt((EVEN_NIGHT_SHARE * (1 - EVEN_NIGHT_SHARE)) / activeHours);
  const holds = share === 0 || depth >= 2.5;
  const night = `${percent(share)} of its active hours fall between ${from}:00 and ${to}:00 UTC`;
  return { holds, evidence: holds ? `Sleeps: ${night}.` : `No clear night: at its quietest, ${night}.` };
}

function pace(times: readonly number[]): Trait {
  const perDay = Math.round(times.length / activeDays(times));
  const holds = perDay <= 30;
  return {
    holds,
    evidence: `${holds ? 'Unhurried' : 'Busy for a person'}: ${perDay} on a day that it acts.`,
  };
}

function variety(steps: readonly Step[]): Trait {
  const categories = new Set(steps.map(({ action }) => action.category));
  const transfers = shareOf(steps, ({ action }) => action.category === 'transfer');
  const favourite = commonest(steps, ({ action }) => action.target).length / steps.length;
  const narrow = (how: string): Trait => ({
    holds: false,
    evidence: `Too narrow to tell from a script: ${how}.`,
  });
  if (transfers > 0.95) return narrow(`${percent(transfers)} of its decisions are transfers`);
  if (categories.size === 1) return narrow(`every decision is in the category ${[...categories]}`);
  if (favourite > 0.9) return narrow(`${percent(favourite)} of its decisions have one target`);
  return { holds: true, evidence: `Does several things: ${[...categories].sort().join(', ')}.` };
}

/** Showing no sign of a bot is not enough: a wallet is called human only if all of these hold. */
export function traitsOf(steps: readonly Step[]): Trait[] {
  const times = timesOf(steps);
  const history = longHistory(times);
  return history.holds ? [history, variety(steps), sleep(times), pace(times)] : [history];
}
