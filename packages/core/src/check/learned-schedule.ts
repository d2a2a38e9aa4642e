import { type Calendar, dayInMonth, UNIT_MS } from '../chores/schedule.ts';
import { UTC } from '../chores/time-zone.ts';
import { median } from '../median.ts';
import { DAY, HOUR } from '../primitives.ts';
import type { ActionRecord } from '../wallet/action-record.ts';

const FEWEST_GAPS = 2;
/** A gap this many times the median, or this many times shorter, is off the rhythm. */
const OFF_RHYTHM = 1.5;
/** Up to this share of long gaps are holidays. More of them, such as weekends, are part of the rhythm. */
const HOLIDAY_SHARE = 1 / 8;

/** The owner's rhythm for an action, counted from their latest round. Undefined until they have one. */
export function learnedSchedule({ rounds, gaps }: ActionRecord): Calendar | undefined {
  const firstDueAt = rounds.at(-1)?.at;
  if (firstDueAt === undefined || gaps.length < FEWEST_GAPS) return undefined;
  const period = periodFrom(gaps);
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
  const areHolidays = gaps.filter(isLong).length <= Math.max(1, gaps.length * HOLIDAY_SHARE);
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

function spread(values: readonly number[]): number {
  const middle = mean(values);
  return mean(values.map((value) => Math.abs(value - middle)));
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
