import { mean, median } from '../median.ts';
import { DAY, HOUR } from '../primitives.ts';
import {
  type Calendar,
  dayInMonth,
  dueAtOf,
  periodOf,
  roundAt,
  type Schedule,
  startingAt,
  UNIT_MS,
} from './schedule.ts';
import type { Series } from './series.ts';
import { fromWallClock, toWallClock, UTC } from './time-zone.ts';

const ROUNDS_FITTED = 12;
/** How much a round weighs beside the one after it. At this rate three rounds on a new day move the schedule. */
const FADING = 0.8;
/** A round that is further off than this was on another schedule, and how much further says nothing. */
const FARTHEST_MS = 2 * DAY;
const TIME_STEP_MS = 5 * 60_000;

interface Fit {
  schedule: Schedule;
  /** The weighted distance of the rounds from their due times. */
  error: number;
}

/** The schedule that fits the owner's rounds best, on their own clock. Round 0 is the first that is not yet done. */
export function scheduleOf(series: Series, timeZone: string): Schedule {
  const times = series.rounds.slice(-ROUNDS_FITTED).map(({ at }) => toWallClock(at, timeZone));
  const fixed = fitFixedPeriod(times, series);
  const monthly = fitMonths(times, series.periodMs);
  // Every 30 days and every month look alike for a while, and people mostly mean the month.
  const { schedule } = monthly && 0.75 * monthly.error <= fixed.error ? monthly : fixed;
  const next = startingAt(
    { schedule, timeZone: UTC },
    roundAt({ schedule, timeZone: UTC }, toWallClock(series.lastAt, timeZone)) + 1,
  );
  return { ...next, firstDueAt: fromWallClock(next.firstDueAt, timeZone) };
}

function fitFixedPeriod(times: number[], { gaps, periodMs }: Series): Fit {
  const recent = gaps.slice(-8);
  const steady = (['week', 'day'] as const)
    .map((unit) => ({ unit, every: Math.round(periodMs / UNIT_MS[unit]), dayOfMonth: null }))
    .find((period) => period.every > 0 && keepsTo(recent, periodOf(period)));
  if (steady)
    return bestOf(
      times,
      times.map((time) => ({ ...steady, firstDueAt: roundedDown(time) })),
    );

  const usual = mean(recent.filter((gap) => gap > periodMs / 2 && gap < 1.5 * periodMs));
  const firstDueAt = roundedDown(times.at(-1) ?? 0);
  return bestOf(times, [
    { unit: 'day', every: Math.round((10 * usual) / DAY) / 10, dayOfMonth: null, firstDueAt },
  ]);
}

/** Whether the gaps stay near whole multiples of the period, and do not drift away to one side. */
function keepsTo(gaps: number[], periodMs: number): boolean {
  const slips = gaps.map((gap) => gap - periodMs * Math.round(gap / periodMs));
  const sizes = slips.map(Math.abs);
  const isNear = (median(sizes) ?? 0) <= Math.min(Math.max(periodMs / 8, 8 * HOUR), 36 * HOUR);
  const slack = Math.min(0.03 * periodMs, 8 * HOUR);
  const cancelOut = Math.abs(mean(slips)) <= Math.max(slack, mean(sizes) / 2);
  return isNear && (cancelOut || Math.abs(median(slips) ?? 0) <= slack);
}

function fitMonths(times: number[], periodMs: number): Fit | undefined {
  const every = Math.round(periodMs / UNIT_MS.month);
  if (every === 0 || Math.abs(periodMs - every * UNIT_MS.month) > 3 * DAY) return undefined;
  const candidates = times.flatMap((time) => {
    const day = new Date(time).getUTCDate();
    const days = time >= dayInMonth(time, 0, 31) ? [31, day] : [day];
    return days.map(
      (dayOfMonth): Schedule => ({ unit: 'month', every, dayOfMonth, firstDueAt: roundedDown(time) }),
    );
  });
  return bestOf(times, candidates);
}

function bestOf(times: number[], candidates: Schedule[]): Fit {
  return candidates
    .map((schedule) => ({ schedule, error: errorOf({ schedule, timeZone: UTC }, times) }))
    .reduce((best, fit) => (fit.error <= best.error ? fit : best));
}

function errorOf(calendar: Calendar, times: number[]): number {
  const distances = times.map((time) => Math.abs(time - dueAtOf(calendar, roundAt(calendar, time))));
  return distances.reduce((sum, distance) => FADING * sum + Math.min(distance, FARTHEST_MS), 0);
}

function roundedDown(time: number): number {
  return time - (time % TIME_STEP_MS);
}
