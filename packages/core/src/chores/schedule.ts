import { z } from 'zod';
import { DAY, timeSchema } from '../primitives.ts';
import { roundOpensBeforeMs } from '../sitting.ts';
import { fromWallClock, toWallClock } from './time-zone.ts';

export const UNIT_MS = { day: DAY, week: 7 * DAY, month: (365.25 / 12) * DAY };

export const scheduleSchema = z.object({
  /** How many units lie between rounds. Only days may have a fraction. */
  every: z.number().positive().max(400),
  unit: z.enum(['day', 'week', 'month']),
  /** For months only. A month that is too short has its round on its last day. */
  dayOfMonth: z.int().min(1).max(31).nullable(),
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

export function periodOf({ every, unit }: Pick<Schedule, 'every' | 'unit'>): number {
  return every * UNIT_MS[unit];
}

/** Midnight of that day of the month, `months` after the month of `wall`. */
export function dayInMonth(wall: number, months: number, dayOfMonth: number): number {
  const date = new Date(wall);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + months];
  return Math.min(Date.UTC(year, month, dayOfMonth), Date.UTC(year, month + 1, 0));
}

export function dueAtOf({ schedule, timeZone }: Calendar, round: number): number {
  const { every, dayOfMonth, firstDueAt } = schedule;
  const first = toWallClock(firstDueAt, timeZone);
  const wall =
    dayOfMonth === null
      ? first + Math.round(round * periodOf(schedule))
      : dayInMonth(first, round * every, dayOfMonth) + (first % DAY);
  return fromWallClock(wall, timeZone);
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
  let round = Math.floor((time - calendar.schedule.firstDueAt) / periodOf(calendar.schedule));
  while (time >= timesOf(calendar, round).closesAt) round += 1;
  return round;
}

/** The same schedule, counted from another of its rounds. */
export function startingAt(calendar: Calendar, round: number): Schedule {
  return { ...calendar.schedule, firstDueAt: dueAtOf(calendar, round) };
}
