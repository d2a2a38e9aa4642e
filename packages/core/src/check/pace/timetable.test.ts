import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY, HOUR } from '../../primitives.ts';
import { anAction, anActivity } from '../../testing.ts';
import { gist, TestWallet } from '../testing.ts';
import { timetableOf } from './timetable.ts';

const PAY = anActivity(anAction('transfer'), 5n);
const MONDAY = Date.UTC(2028, 0, 3, 9);
const inWeek =
  (days, first = MONDAY) =>
  (round) =>
    first + (Math.floor(round / days.length) * 7 + days[round % days.length]) * DAY;
const weekdays = inWeek([0, 1, 2, 3, 4]);

/** When each round is due, and how long before that it opens. */
const OWNERS = [
  ['on weekdays', weekdays, 6 * HOUR],
  ['on weekdays at midnight', inWeek([0, 1, 2, 3, 4], MONDAY - 9 * HOUR), 6 * HOUR],
  ['on Mondays and Thursdays', inWeek([0, 3]), 7.2 * HOUR],
  ['three days a week', inWeek([0, 2, 4]), 6 * HOUR],
  ['morning and evening', (round) => MONDAY + (round >> 1) * DAY + (round % 2) * 8 * HOUR, 2 * HOUR],
  ['on the 1st and the 15th', (round) => Date.UTC(2028, round >> 1, round % 2 ? 15 : 1, 9), 33.6 * HOUR],
];
const JITTER = HOUR / 2;
const pasts = fc.array(fc.integer({ min: -JITTER, max: JITTER }), { minLength: 11, maxLength: 20 });

const at = (wallet, time) => wallet.wait(time - wallet.now);

function lived(times) {
  const wallet = new TestWallet().withPolicy({ defaults: { lapseDays: 3650 } });
  for (const time of times) at(wallet, time).did(PAY);
  return wallet;
}

const gapsOf = (times) => times.slice(1).map((to, index) => ({ from: times[index], to }));

describe.each(OWNERS)('an owner who pays %s', (_, dueAt, leadMs) => {
  it('has each round done once, none before it opens, and also when they do some by hand', () => {
    fc.assert(
      fc.property(pasts, fc.integer({ min: 3, max: 40 }), (jitters, byHandEvery) => {
        const wallet = lived(jitters.map((jitter, round) => dueAt(round) + jitter));
        for (let round = jitters.length; round < jitters.length + 20; round++) {
          expect(gist(at(wallet, dueAt(round) - leadMs - 2 * JITTER).agentTries(PAY))).toBe('ask not-due');
          at(wallet, dueAt(round));
          if (round % byHandEvery === 0) wallet.did(PAY);
          else expect(gist(wallet.agentTries(PAY))).toBe('allow');
          expect(gist(wallet.agentTries(PAY))).toBe('ask not-due');
        }
      }),
      { numRuns: 5 },
    );
  });
});

describe('a timetable', () => {
  const threeWeeks = Array.from({ length: 15 }, (_, round) => weekdays(round));

  it('gains no day from one Saturday, and loses none to one day off', () => {
    const times = [...threeWeeks.toSpliced(2, 1), weekdays(9) + DAY].sort();
    const { dueAfter } = timetableOf(gapsOf(times), times.at(-1));
    expect([dueAfter(weekdays(14) + HOUR), dueAfter(weekdays(16) + HOUR)]).toEqual([
      weekdays(15),
      weekdays(17),
    ]);
  });

  it.each([
    ['an even rhythm', (round) => MONDAY + round * 2 * DAY],
    ['a daily rhythm with a day off', (round) => MONDAY + (round + Number(round > 4)) * DAY],
    ['one week in four', (round) => weekdays(round) + Math.floor(round / 5) * 21 * DAY],
    ['an owner who has slowed down', (round) => weekdays(round) + Math.max(0, round - 14) * 14 * DAY],
  ])('is not found in %s', (_, timeOf) => {
    const times = Array.from({ length: 17 }, (_, round) => timeOf(round));
    expect(timetableOf(gapsOf(times), times.at(-1))).toBeUndefined();
  });
});
