import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY, HOUR } from '../primitives.ts';
import { anAction } from '../testing.ts';
import { afterDoing, usualGap } from './habit.ts';

const MINUTE = 60_000;
const action = anAction('transfer');

/** A negative gap is one that ends in an act of the agent. */
function habitWith(gaps) {
  let at = 0;
  return [0, ...gaps].reduce((habit, gap, index) => {
    at += Math.abs(gap);
    return afterDoing(habit, { seq: index + 1, at, action, byAgent: gap < 0 });
  }, undefined);
}

it('is not thrown by one holiday', () => {
  expect(usualGap(habitWith([4 * DAY, 4 * DAY, 60 * DAY, 4 * DAY]), DAY)).toBe(4 * DAY);
});

it('has no rhythm after a single sitting, once that is over', () => {
  const habit = habitWith(Array(12).fill(MINUTE));
  expect([usualGap(habit, 5 * MINUTE), usualGap(habit, DAY)]).toEqual([MINUTE, undefined]);
});

it('never makes a monthly sitting due daily, however many payments it has', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 0, max: 40 }), fc.integer({ min: 1, max: HOUR }), (more, pace) => {
      const month = [30 * DAY, ...Array(more).fill(pace)];
      return usualGap(habitWith([...month, ...month, ...month]), DAY) === 30 * DAY;
    }),
  );
});

it("takes nothing from the agent's own pace", async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 90 * DAY }), { minLength: 1 }), (gaps) => {
      const habit = habitWith([7 * DAY, 7 * DAY, ...gaps.map((gap) => -gap), DAY]);
      return usualGap(habit, DAY) === 7 * DAY;
    }),
  );
});
