import { HOUR } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Budget, PURPOSES } from './budget.ts';

function aBudget() {
  let now = 0;
  const clock = {
    now: () => now,
    async sleep(ms) {
      now += ms;
    },
  };
  return { clock, budget: new Budget({ perMinute: 30, perHour: 100 }, clock) };
}

describe('the rate budget', () => {
  it('never passes a limit in any window', async () => {
    const call = fc.record({
      purpose: fc.constantFrom(...PURPOSES),
      points: fc.constantFrom(1, 5, 10),
      pauseMs: fc.nat(90_000),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(call, { maxLength: 60, size: 'max' }), async (calls) => {
        const { clock, budget } = aBudget();
        const spent = [];
        const within = (ms) =>
          spent.filter(({ at }) => at >= clock.now() - ms).reduce((sum, { points }) => sum + points, 0);
        for (const { purpose, points, pauseMs } of calls) {
          await clock.sleep(pauseMs % 3 === 0 ? pauseMs : 0);
          await budget.spend(purpose, points);
          spent.push({ at: clock.now(), points });
          expect(within(60_000)).toBeLessThanOrEqual(30);
          expect(within(HOUR)).toBeLessThanOrEqual(100);
        }
      }),
      { numRuns: 40 },
    );
  });

  it.each([
    ['write', 10, 'load', 6],
    ['search', 1, 'write', 10],
  ])('lets no amount of %s starve the other side', async (greedy, points, other, wanted) => {
    const { budget } = aBudget();
    for (let call = 0; call < 100; call++) {
      await budget.spend(greedy, points);
      expect(budget.waitMs(other, wanted)).toBe(0);
    }
  });

  it('spends nothing for as long as a 429 asked', () => {
    const { budget } = aBudget();
    budget.holdFor(300_000);
    expect(budget.waitMs('restore', 1)).toBe(300_000);
  });
});
