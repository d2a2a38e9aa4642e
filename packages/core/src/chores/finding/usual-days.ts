import { meanTimeOfDay } from '../../median.ts';
import { DAY } from '../../primitives.ts';
import { dayInMonth, hasRoomBetweenRounds, type Schedule, UNIT_MS, weekdayOf } from '../calendar/schedule.ts';

const FEWEST_CYCLES = 2.5;
/** The share of rounds that must fall on the usual days. A day of the month often gives way to a weekend. */
const LEAST_SHARE = { week: 0.85, month: 0.6 };

/**
 * The schedule of someone who keeps to several days of the week or the month, such as Mondays and Thursdays.
 *
 * @param times Their rounds, on their own clock.
 */
export function usualDaysOf(times: number[], periodMs: number): Schedule | undefined {
  const unit = periodMs < 6 * DAY ? 'week' : 'month';
  const cycles = ((times.at(-1) ?? 0) - (times[0] ?? 0)) / UNIT_MS[unit];
  if (cycles < FEWEST_CYCLES) return undefined;
  const timeOfDay = meanTimeOfDay(times);
  const dates = times.map((time) => Math.round((time - timeOfDay) / DAY) * DAY);
  const byDay = Map.groupBy(dates, unit === 'week' ? weekdayOf : dayOfMonthOf);
  const usual = [...byDay].filter(([, { length }]) => length > cycles / 2).sort(([a], [b]) => a - b);
  const kept = usual.flatMap(([, each]) => each);
  if (usual.length < 2 || usual.length > 6 || kept.length < LEAST_SHARE[unit] * dates.length)
    return undefined;
  const days = usual.map(([day]) => day);
  const schedule: Schedule = {
    every: 1,
    unit,
    dayOfMonth: null,
    days,
    firstDueAt: Math.max(...kept) + timeOfDay,
  };
  return hasRoomBetweenRounds(schedule) ? schedule : undefined;
}

/** 31 stands for the last day of any month. */
function dayOfMonthOf(date: number): number {
  return date === dayInMonth(date, 0, 31) ? 31 : new Date(date).getUTCDate();
}
