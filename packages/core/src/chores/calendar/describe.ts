import { type Calendar, type Schedule, weekdayOf } from './schedule.ts';
import { toWallClock } from './time-zone.ts';

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const NTH = ['first', 'second', 'third', 'fourth', 'last'];
const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const LIST = new Intl.ListFormat('en-GB');

/** @example describeSchedule(terms) // 'every second Friday' */
export function describeSchedule({ schedule, timeZone }: Calendar): string {
  const { every, unit, days, firstDueAt } = schedule;
  if (unit === 'month') {
    const day = describeDaysOfMonth(schedule);
    return every === 1 ? `on the ${day} of each month` : `every ${every} months, on the ${day}`;
  }
  if (unit === 'day')
    return every === 1 ? 'every day' : `${Number.isInteger(every) ? '' : 'about '}every ${every} days`;
  const weekdays = days ?? [weekdayOf(toWallClock(firstDueAt, timeZone))];
  const names = LIST.format(weekdays.flatMap((day) => WEEKDAYS[day] ?? []));
  if (every === 1) return `every ${names}`;
  return every <= 4 ? `every ${NTH[every - 1]} ${names}` : `every ${every} weeks, on ${names}`;
}

function describeDaysOfMonth({ dayOfMonth, weekday, days }: Schedule): string {
  const first = dayOfMonth ?? 1;
  if (weekday !== undefined) return `${NTH[Math.floor(first / 7)]} ${WEEKDAYS[weekday]}`;
  return LIST.format(
    (days ?? [first]).map((day) => (day === 31 ? 'last day' : `${day}${SUFFIXES[ORDINALS.select(day)]}`)),
  );
}
