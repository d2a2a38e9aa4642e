import type { Calendar, Schedule } from './schedule.ts';
import { toWallClock } from './time-zone.ts';

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const NTH = ['', '', 'second ', 'third ', 'fourth '];
const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });

/** @example describeSchedule(terms) // 'every second Friday' */
export function describeSchedule({ schedule, timeZone }: Calendar): string {
  const { every, unit, firstDueAt } = schedule;
  if (unit === 'month') return describeMonths(schedule);
  if (unit === 'day')
    return every === 1 ? 'every day' : `${Number.isInteger(every) ? '' : 'about '}every ${every} days`;
  const weekday = WEEKDAYS[new Date(toWallClock(firstDueAt, timeZone)).getUTCDay()];
  return every < NTH.length ? `every ${NTH[every]}${weekday}` : `every ${every} weeks, on ${weekday}`;
}

function describeMonths({ every, dayOfMonth }: Schedule): string {
  const day = dayOfMonth === 31 ? 'last day' : `${dayOfMonth}${SUFFIXES[ORDINALS.select(dayOfMonth ?? 1)]}`;
  return every === 1 ? `on the ${day} of each month` : `every ${every} months, on the ${day}`;
}
