import { z } from 'zod';
import { DAY, timeSchema } from '../../primitives.ts';
import { roundOpensBeforeMs } from '../../sitting.ts';
import { fromWallClock, toWallClock } from './time-zone.ts';

export const UNIT_MS = { day: DAY, week: 7 * DAY, month: (365.25 / 12) * DAY };

export const scheduleSchema = z.object({
  /** How many units lie between rounds. Only days may have a fraction. */
  every: z.number().positive().max(400),
  unit: z.enum(['day', 'week', 'month']),
  /** For months only. A month that is too short has its round on its last day. */
  dayOfMonth: z.int().min(1).max(31).nullable(),
  /** Puts a monthly round on this weekday (0 is Sunday): the first from `dayOfMonth` on or, for 31, the month's last. */
  weekday: z.int().min(0).max(6).optional(),
  /** For several rounds in every week or month: its days, in order, in place of `dayOfMonth`. In a week, 0 is Sunday. */
  days: z.array(z.int().min(0).max(31)).min(2).max(7).optional(),
  /** When round 0 is due. Every other round is counted from it, at the same time on the owner's clock. */
  firstDueAt: timeSchema,
});
export type Schedule = z.infer<typeof scheduleSchema>;

export interface Calendar {
  schedule: Schedule;
  timeZone: string;
}

export interface RoundTimes {
  opensAt: number;
  dueAt: number;
  closesAt: number;
}

type Period = Pick<Schedule, 'every' | 'unit' | 'days'>;

/** The mean time between rounds. */
export function periodOf({ every, unit, days }: Period): number {
  return (every * UNIT_MS[unit]) / (days?.length ?? 1);
}

/** The least time from one due date to the next, which for months is in February. */
function shortestIntervalOf({ every, unit, days }: Period): number {
  const cycleMs = unit === 'month' ? 28 * DAY : UNIT_MS[unit];
  if (!days) return every * cycleMs;
  const starts = days.map((day) => Math.min(day * DAY, cycleMs));
  return Math.min(...starts.map((start, index) => (starts[index + 1] ?? (starts[0] ?? 0) + cycleMs) - start));
}

/** The least time from one round's close to the next one's opening. */
export function shortestGapOf(period: Period): number {
  return Math.floor(shortestIntervalOf(period) / 2) - roundOpensBeforeMs(periodOf(period));
}

/** Whether each round closes before the next one opens. */
export function hasRoomBetweenRounds(period: Period): boolean {
  return shortestGapOf(period) > 0;
}

/** Midnight of that day of the month, `months` after the month of `wall`. */
export function dayInMonth(wall: number, months: number, dayOfMonth: number): number {
  const date = new Date(wall);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + months];
  return Math.min(Date.UTC(year, month, dayOfMonth), Date.UTC(year, month + 1, 0));
}

export function dueAtOf({ schedule, timeZone }: Calendar, round: number): number {
  const first = toWallClock(schedule.firstDueAt, timeZone);
  const timeOfDay = first % DAY;
  return fromWallClock(dateOf(schedule, first - timeOfDay, round) + timeOfDay, timeZone);
}

function dateOf(schedule: Schedule, firstDate: number, round: number): number {
  const { every, unit, dayOfMonth, weekday, days } = schedule;
  if (days) {
    const datesIn = (cycle: number): number[] =>
      days.map((day) =>
        unit === 'month'
          ? dayInMonth(firstDate, cycle, day)
          : firstDate + (7 * cycle + day - weekdayOf(firstDate)) * DAY,
      );
    const index = round + datesIn(0).filter((date) => date < firstDate).length;
    return datesIn(Math.floor(index / days.length)).at(index % days.length) as number;
  }
  if (dayOfMonth === null) return firstDate + Math.round(round * periodOf(schedule));
  const date = dayInMonth(firstDate, round * every, dayOfMonth);
  if (weekday === undefined) return date;
  const earliest = dayOfMonth === 31 ? date - 6 * DAY : date;
  return earliest + ((weekday - weekdayOf(earliest) + 7) % 7) * DAY;
}

export function weekdayOf(wall: number): number {
  return new Date(wall).getUTCDay();
}

/** A round closes halfway to the next, so that every moment belongs to the round that is due nearest to it. */
export function timesOf(calendar: Calendar, round: number): RoundTimes {
  const dueAt = dueAtOf(calendar, round);
  return {
    opensAt: dueAt - roundOpensBeforeMs(periodOf(calendar.schedule)),
    dueAt,
    closesAt: Math.floor((dueAt + dueAtOf(calendar, round + 1)) / 2),
  };
}

/** The round that is due nearest to `time`. It is negative before the schedule begins. */
export function roundAt(calendar: Calendar, time: number): number {
  const { schedule } = calendar;
  // Uneven rounds can be up to a cycle behind their mean.
  let round = Math.floor((time - schedule.firstDueAt) / periodOf(schedule)) - (schedule.days?.length ?? 0);
  while (time >= timesOf(calendar, round).closesAt) round += 1;
  return round;
}

/** The same schedule, counted from another of its rounds. */
export function startingAt(calendar: Calendar, round: number): Schedule {
  return { ...calendar.schedule, firstDueAt: dueAtOf(calendar, round) };
}
