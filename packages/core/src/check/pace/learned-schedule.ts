import {
  type Calendar,
  dayInMonth,
  dueAtOf,
  periodOf,
  roundAt,
  UNIT_MS,
} from '../../chores/calendar/schedule.ts';
import { UTC } from '../../chores/calendar/time-zone.ts';
import { mean, median, spread } from '../../median.ts';
import { DAY, HOUR } from '../../primitives.ts';
import type { ActionRecord } from '../../wallet/action-record.ts';
import { timetableOf } from './timetable.ts';

const FEWEST_GAPS = 2;
/** A gap this many times the median, or this many times shorter, is off the rhythm. */
const OFF_RHYTHM = 1.5;
/** Up to this share of long gaps are holidays. More of them, such as weekends, are part of the rhythm. */
const HOLIDAY_SHARE = 1 / 8;

/** When an action's rounds are due. */
export interface Rhythm {
  /** The time between rounds, or the shortest where they are uneven. */
  periodMs: number;
  /** When the owner's latest round was due. */
  firstDueAt: number;
  /** When the latest round up to this time was due. */
  dueBy(time: number): number;
  dueAfter(time: number): number;
}

/** The owner's rhythm for an action. Undefined until they have one. */
export function learnedRhythm(record: ActionRecord): Rhythm | undefined {
  const latest = record.rounds.at(-1)?.at;
  if (latest === undefined || record.gaps.length < FEWEST_GAPS) return undefined;
  return timetableOf(record.gaps, latest) ?? rhythmOf(evenSchedule(record, latest));
}

function rhythmOf(calendar: Calendar): Rhythm {
  const roundBy = (time: number): number => {
    const nearest = roundAt(calendar, time);
    return dueAtOf(calendar, nearest) <= time ? nearest : nearest - 1;
  };
  return {
    periodMs: periodOf(calendar.schedule),
    firstDueAt: dueAtOf(calendar, 0),
    dueBy: (time) => dueAtOf(calendar, roundBy(time)),
    dueAfter: (time) => dueAtOf(calendar, roundBy(time) + 1),
  };
}

function evenSchedule({ rounds, gaps }: ActionRecord, firstDueAt: number): Calendar {
  const period = periodFrom(gaps.map(({ from, to }) => to - from));
  const times = rounds.map(({ at }) => at);
  const dayOfMonth = dayOfMonthOf(times, firstDueAt);
  const isMonthly = Math.abs(period - UNIT_MS.month) < 1.5 * DAY && keepToDayOfMonth(times, dayOfMonth);
  const schedule = isMonthly
    ? { every: 1, unit: 'month' as const, dayOfMonth, firstDueAt }
    : { every: period / DAY, unit: 'day' as const, dayOfMonth: null, firstDueAt };
  return { schedule, timeZone: UTC };
}

/** The time between the owner's rounds. Where the gaps leave doubt, the longer. */
export function periodFrom(gaps: readonly number[]): number {
  const middle = median(gaps) ?? 0;
  const isLong = (gap: number): boolean => gap >= middle * OFF_RHYTHM;
  const regular = gaps.filter((gap) => !isLong(gap) && gap > middle / OFF_RHYTHM);
  const long = gaps.filter(isLong);
  // Breaks that recur and take up most of the time are the rhythm, as for someone who does it one week a month.
  const areHolidays =
    long.length <= 1 ||
    (long.length <= gaps.length * HOLIDAY_SHARE && 2 * mean(long) * long.length < mean(gaps) * gaps.length);
  const overall = mean(areHolidays ? gaps.filter((gap) => !isLong(gap)) : gaps);
  // An owner whose last two gaps were both long has slowed down.
  const lately = gaps.slice(-2).every(isLong) ? Math.min(...gaps.slice(-2)) : 0;
  return Math.max(lately, rounded(Math.max(mean(regular), overall), regular));
}

/** People go by whole days or hours. Minutes of error in the period would add up to a missed round within a year. */
function rounded(period: number, gaps: readonly number[]): number {
  const error = (2 * spread(gaps)) / Math.sqrt(gaps.length);
  const near = [DAY, HOUR].map((unit) => Math.round(period / unit) * unit);
  return near.find((whole) => whole > 0 && Math.abs(whole - period) <= error) ?? Math.round(period);
}

/** Whether the times are better told as one day of each month than as every so many days. */
function keepToDayOfMonth(times: readonly number[], day: number): boolean {
  const gapsOf = (series: readonly number[]): number[] =>
    series.slice(1).map((time, index) => time - (series[index] ?? 0));
  const gaps = gapsOf(times);
  const months = gapsOf(
    times.map((_, index) => dayInMonth(times.at(-1) ?? 0, index + 1 - times.length, day)),
  );
  return spread(gaps.map((gap, index) => gap - (months[index] ?? 0))) < spread(gaps);
}

/** A round on the last day of a short month may stand for a later day. */
function dayOfMonthOf(times: readonly number[], latest: number): number {
  const dayOf = (time: number): number => new Date(time).getUTCDate();
  return dayOf(latest + DAY) === 1 ? Math.max(...times.map(dayOf)) : dayOf(latest);
}
