import { type Action, DAY, HOUR } from '@shadowright/core';

/** One decision, as far as the scout cares. Lists of steps and of times are oldest first. */
export interface Step {
  at: number;
  action: Action;
}

const NIGHT_HOURS = 6;
/** What a night would hold if the wallet paid no heed to the time of day. */
export const EVEN_NIGHT_SHARE = NIGHT_HOURS / 24;

export function timesOf(steps: readonly Step[]): number[] {
  return steps.map(({ at }) => at);
}

export function spanOf(times: readonly number[]): number {
  return (times.at(-1) ?? 0) - (times[0] ?? 0);
}

/** The time from each entry to the one `stride` places later. */
export function gapsOf(times: readonly number[], stride = 1): number[] {
  return times.slice(stride).map((at, index) => at - (times[index] ?? at));
}

export function activeDays(times: readonly number[]): number {
  return new Set(times.map((at) => Math.floor(at / DAY))).size;
}

export function shareOf<T>(items: readonly T[], holds: (item: T, index: number) => boolean): number {
  return items.filter(holds).length / Math.max(1, items.length);
}

/** The largest group of items with one key. */
export function commonest<T>(items: readonly T[], keyOf: (item: T, index: number) => string): T[] {
  return [...Map.groupBy(items, keyOf).values()].reduce((a, b) => (b.length > a.length ? b : a), []);
}

export interface Night {
  /** Hours of the day, in UTC. */
  from: number;
  to: number;
  /** How many clock hours saw a transaction. Counting hours keeps one busy sitting from weighing much. */
  activeHours: number;
  /** The share of those that fall in this night. */
  share: number;
}

/** The six hours of the day in which the wallet does least. */
export function quietestNight(times: readonly number[]): Night {
  const hours = [...new Set(times.map((at) => Math.floor(at / HOUR)))];
  const shares = Array.from({ length: 24 }, (_, from) =>
    shareOf(hours, (hour) => (hour + 24 - from) % 24 < NIGHT_HOURS),
  );
  const share = Math.min(...shares);
  const from = shares.indexOf(share);
  return { from, to: (from + NIGHT_HOURS) % 24, activeHours: hours.length, share };
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
