import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY } from '../../primitives.ts';
import { dueAtOf, roundAt, startingAt, timesOf } from './schedule.ts';

const dues = (timeZone, first, schedule, count) =>
  Array.from({ length: count }, (_, round) =>
    new Date(
      dueAtOf(
        { timeZone, schedule: { dayOfMonth: null, every: 1, ...schedule, firstDueAt: Date.parse(first) } },
        round,
      ),
    )
      .toISOString()
      .slice(0, 16),
  );

it('keeps the 31st through February, also in a leap year', () => {
  expect(dues('UTC', '2028-01-31T09:00Z', { unit: 'month', dayOfMonth: 31 }, 4)).toEqual(
    ['01-31', '02-29', '03-31', '04-30'].map((day) => `2028-${day}T09:00`),
  );
});

it('has a round on each of several days, and none between', () => {
  const dates = (first, schedule) =>
    dues('UTC', first, schedule, 4)
      .map((due) => due.slice(5, 10))
      .join(' ');
  expect(dates('2028-01-28T09:00Z', { unit: 'week', days: [1, 5] })).toBe('01-28 01-31 02-04 02-07');
  expect(dates('2028-01-31T09:00Z', { unit: 'month', days: [15, 31] })).toBe('01-31 02-15 02-29 03-15');
  expect(dates('2028-01-28T09:00Z', { unit: 'month', dayOfMonth: 31, weekday: 5 })).toBe(
    '01-28 02-25 03-31 04-28',
  );
});

it("keeps the owner's time of day when the clocks change, also in the hour that they skip or repeat", () => {
  const daily = (first) => dues('America/New_York', first, { unit: 'day' }, 3).map((due) => due.slice(8));
  expect(daily('2027-03-13T14:00Z')).toEqual(['13T14:00', '14T13:00', '15T13:00']);
  expect(daily('2027-03-13T07:30Z')).toEqual(['13T07:30', '14T07:30', '15T06:30']);
  expect(daily('2027-11-06T05:30Z')).toEqual(['06T05:30', '07T05:30', '08T06:30']);
});

it('gives every moment to one round, which opens after the one before has closed', () => {
  const periods = fc.oneof(
    fc.record({
      unit: fc.constant('day'),
      every: fc.constantFrom(0.9, 1, 3.4, 30),
      dayOfMonth: fc.constant(null),
    }),
    fc.record({
      unit: fc.constant('month'),
      every: fc.integer({ min: 1, max: 3 }),
      dayOfMonth: fc.integer({ min: 1, max: 31 }),
    }),
    fc.constantFrom(
      { unit: 'week', every: 1, dayOfMonth: null, days: [1, 2, 3, 4, 5] },
      { unit: 'week', every: 1, dayOfMonth: null, days: [0, 6] },
      { unit: 'month', every: 1, dayOfMonth: null, days: [15, 31] },
      { unit: 'month', every: 1, dayOfMonth: 1, weekday: 5 },
      { unit: 'month', every: 1, dayOfMonth: 31, weekday: 0 },
    ),
  );
  const zones = fc.constantFrom('UTC', 'Europe/Lisbon', 'Australia/Lord_Howe', 'Pacific/Kiritimati');
  const times = fc.integer({ min: 1.7e12, max: 1.7e12 + 2000 * DAY });
  fc.assert(
    fc.property(periods, zones, times, times, (period, timeZone, firstDueAt, time) => {
      const calendar = {
        timeZone,
        schedule: startingAt({ timeZone, schedule: { ...period, firstDueAt } }, 0),
      };
      const round = roundAt(calendar, time);
      const [before, own] = [timesOf(calendar, round - 1), timesOf(calendar, round)];
      expect(before.closesAt <= time && time < own.closesAt).toBe(true);
      expect(before.closesAt < own.opensAt && own.opensAt < own.dueAt).toBe(true);
    }),
  );
});
