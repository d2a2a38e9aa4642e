import { expect, it } from 'vitest';
import { TestWallet } from '../../check/testing.ts';
import { DAY, HOUR } from '../../primitives.ts';
import { anAction, anActivity } from '../../testing.ts';
import { describeSchedule } from '../calendar/describe.ts';
import { dueAtOf } from '../calendar/schedule.ts';
import { roundAfterLast } from '../hand-over/terms.ts';
import { ChoreWallet } from '../testing.ts';

const PAYMENT = anActivity(anAction('transfer', 'ann'), 50n);
const START = new TestWallet().now + 9 * HOUR;
const datesWith = (isDay, from, to) =>
  Array.from({ length: to - from }, (_, n) => START + (from + n) * DAY).filter((at) => isDay(new Date(at)));
const dayOf = (at) => new Date(at).toISOString().slice(0, 10);

const weekdays =
  (...days) =>
  (date) =>
    days.includes(date.getUTCDay());
const isFriday = weekdays(5);
const endsMonthWithin = (date, days) => new Date(+date + days * DAY).getUTCMonth() !== date.getUTCMonth();

/** An owner who has paid on these days, an hour or so off, up to the day before `days`. */
function ownerOf(isDay, days) {
  const wallet = new ChoreWallet();
  for (const [n, at] of datesWith(isDay, 1, days).entries())
    wallet.wait(at + ((n % 3) - 1) * HOUR - wallet.now).byHand(PAYMENT);
  return wallet;
}

it.each([
  ['every Monday and Thursday', 70, weekdays(1, 4)],
  ['every Monday, Wednesday and Friday', 60, weekdays(1, 3, 5)],
  ['every Monday, Tuesday, Wednesday, Thursday and Friday', 40, weekdays(1, 2, 3, 4, 5)],
  [
    'on the 15th and last day of each month',
    200,
    (date) => date.getUTCDate() === 15 || endsMonthWithin(date, 1),
  ],
  ['on the first Friday of each month', 370, (date) => isFriday(date) && date.getUTCDate() <= 7],
  ['on the last Friday of each month', 370, (date) => isFriday(date) && endsMonthWithin(date, 7)],
])("proposes the owner's own days for a year, and no others: %s", (text, days, isDay) => {
  const terms = { ...ownerOf(isDay, days).proposed(), endsAt: START + (days + 364.5) * DAY };
  const dues = Array.from({ length: roundAfterLast(terms) }, (_, round) => dueAtOf(terms, round));
  expect(describeSchedule(terms)).toBe(text);
  expect(dues.map(dayOf)).toEqual(datesWith(isDay, days, days + 365).map(dayOf));
});

it('keeps the days when the start is put off, and lets the owner choose others', () => {
  const after = (schedule) => ownerOf(weekdays(1, 4), 70).handOver({ schedule }).chore.handOver.terms;
  const later = START + 100 * DAY;
  const putOff = after({ firstDueAt: later });
  expect(describeSchedule(putOff)).toBe('every Monday and Thursday');
  expect(putOff.schedule.firstDueAt).toBe(datesWith(weekdays(1, 4), 100, 107)[0]);
  expect(describeSchedule(after({ days: [5, 2] }))).toBe('every Tuesday and Friday');
  expect(describeSchedule(after({ every: 2 }))).toMatch(/^every second \w+$/);
  expect(() => after({ days: [1, 7] })).toThrow(/0 \(Sunday\) to 6/);
  expect(() => after({ unit: 'month', days: [1, 31] })).toThrow(/too close/);
});
