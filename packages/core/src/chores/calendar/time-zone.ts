import { tzOffset } from '@date-fns/tz';
import { z } from 'zod';
import { DAY } from '../../primitives.ts';

export const UTC = 'UTC';

export const timeZoneSchema = z
  .string()
  .max(64)
  .refine(isTimeZone, 'expected a time zone, such as Europe/Lisbon');

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

function offsetAt(time: number, timeZone: string): number {
  return timeZone === UTC ? 0 : Math.round(tzOffset(timeZone, new Date(time)) * 60_000);
}

/** What the zone's clocks show at `time`, written as if it were UTC. On that scale every day has 24 hours. */
export function toWallClock(time: number, timeZone: string): number {
  return time + offsetAt(time, timeZone);
}

/** A reading that the clocks show twice gives the first time, and one that they skip gives the hour after. */
export function fromWallClock(wall: number, timeZone: string): number {
  const before = wall - offsetAt(wall - DAY, timeZone);
  if (toWallClock(before, timeZone) === wall) return before;
  const after = wall - offsetAt(wall + DAY, timeZone);
  return toWallClock(after, timeZone) === wall ? after : before;
}
