import { mean, median } from '../../median.ts';
import { DAY, HOUR } from '../../primitives.ts';
import {
  type Calendar,
  dayInMonth,
  dueAtOf,
  periodOf,
  roundAt,
  type Schedule,
  startingAt,
  UNIT_MS,
  weekdayOf,
} from '../calendar/schedule.ts';
import { fromWallClock, toWallClock, UTC } from '../calendar/time-zone.ts';
import type { Series } from './series.ts';
import { usualDaysOf } from './usual-days.ts';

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
  const schedule = fitAny(
    series.rounds.map(({ at }) => toWallClock(at, timeZone)),
    series,
  );
  const next = startingAt(
    { schedule, timeZone: UTC },
    roundAt({ schedule, timeZone: UTC }, toWallClock(series.lastAt, timeZone)) + 1,
  );
  return { ...next, firstDueAt: fromWallClock(next.firstDueAt, timeZone) };
}

function fitAny(allTimes: number[], series: Series): Schedule {
  const times = allTimes.slice(-ROUNDS_FITTED);
  const fixed = fitFixedPeriod(times, series);
  const days = usualDaysOf(allTimes, series.periodMs);
  if (days) {
    const several = bestOf(times, [{ ...days, firstDueAt: roundedDown(days.firstDueAt) }]);
    // A daily schedule also fits someone who rests at weekends, but would give an agent two extra rounds a week.
    if (several.error < fixed.error || periodOf(days) > 1.1 * periodOf(fixed.schedule))
      return several.schedule;
  }
  const monthly = fitMonths(times, series);
  // Every 30 days and every month look alike for a while, and people mostly mean the month.
  return (monthly && 0.75 * monthly.error <= fixed.error ? monthly : fixed).schedule;
}

/** The mean gap, without skipped rounds and repeats. It tells a loose rhythm better than the latest gaps' median. */
function meanGapOf({ gaps, periodMs }: Series): number {
  return mean(gaps.filter((gap) => gap > periodMs / 2 && gap < 1.6 * periodMs));
}

function fitFixedPeriod(times: number[], series: Series): Fit {
  const meanGap = meanGapOf(series);
  const whole =
    wholePeriodNear(series.periodMs, (periodMs) => keepsTo(series.gaps.slice(-8), periodMs)) ??
    wholePeriodNear(meanGap, (periodMs) => Math.abs(periodMs - meanGap) <= meanGap / 32);
  const period = whole ?? { unit: 'day', every: Math.round((10 * meanGap) / DAY) / 10 };
  return bestOf(
    times,
    (whole ? times : times.slice(-1)).map((time) => ({
      ...period,
      dayOfMonth: null,
      firstDueAt: roundedDown(time),
    })),
  );
}

function wholePeriodNear(
  ms: number,
  fits: (periodMs: number) => boolean,
): Pick<Schedule, 'unit' | 'every'> | undefined {
  return (['week', 'day'] as const)
    .map((unit) => ({ unit, every: Math.round(ms / UNIT_MS[unit]) }))
    .find((period) => period.every > 0 && fits(periodOf(period)));
}

/** Whether most gaps are within hours of a whole multiple of the period, and do not drift away to one side. */
function keepsTo(gaps: number[], periodMs: number): boolean {
  const slips = gaps.map((gap) => gap - periodMs * Math.round(gap / periodMs));
  const drift = Math.min(Math.abs(mean(slips)), Math.abs(median(slips) ?? 0));
  return (median(slips.map(Math.abs)) ?? 0) <= 8 * HOUR && drift <= Math.min(0.03 * periodMs, 8 * HOUR);
}

function fitMonths(times: number[], series: Series): Fit | undefined {
  const every = Math.round(series.periodMs / UNIT_MS.month);
  const isNear = (gap: number): boolean => Math.abs(gap - every * UNIT_MS.month) <= 3 * DAY;
  if (every === 0 || !(isNear(series.periodMs) || isNear(meanGapOf(series)))) return undefined;
  const candidates = times.flatMap((time) => {
    const day = new Date(time).getUTCDate();
    const daysLeft = (dayInMonth(time, 0, 31) - time) / DAY;
    const onDay = (dayOfMonth: number): Schedule => ({
      unit: 'month',
      every,
      dayOfMonth,
      firstDueAt: roundedDown(time),
    });
    const weeks = [...(day <= 28 ? [day - ((day - 1) % 7)] : []), ...(daysLeft <= 6 ? [31] : [])];
    return [
      ...weeks.map((from) => ({ ...onDay(from), weekday: weekdayOf(time) })),
      ...(daysLeft <= 0 ? [31, day] : [day]).map(onDay),
    ];
  });
  // Some weekday of the month is near any few dates, so it counts only for someone who keeps to that weekday.
  const keepsWeekday = keepsTo(series.gaps.slice(-8), UNIT_MS.week);
  return bestOf(
    times,
    candidates.filter(({ weekday }) => keepsWeekday || weekday === undefined),
  );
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
