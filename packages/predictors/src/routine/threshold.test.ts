import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLAIM, REDEEM, SEND } from '../testing.ts';
import { settleNearLine } from './threshold.ts';

function settled(action, chance) {
  const chances = [chance, 1 - chance];
  settleNearLine(chances, [action, REDEEM]);
  return chances;
}

test('a transfer needs a better chance than a claim to reach the line', () => {
  expect([0.9, 0.91].map((chance) => settled(SEND, chance)[0])).toEqual([0.84, 0.91]);
  expect([0.81, 0.83, 0.87, 0.9].map((chance) => settled(CLAIM, chance)[0])).toEqual([0.81, 0.85, 0.85, 0.9]);
});

test('a better chance is never stated as a worse one, and chances still add up to at most 1', () => {
  const chance = fc.integer({ min: 750, max: 1000 }).map((thousandths) => thousandths / 1000);
  fc.assert(
    fc.property(fc.constantFrom(CLAIM, SEND), chance, chance, (action, a, b) => {
      const [worse, rest] = settled(action, Math.min(a, b));
      expect(settled(action, Math.max(a, b))[0]).toBeGreaterThanOrEqual(worse);
      expect(worse + rest).toBeLessThanOrEqual(1 + 1e-12);
    }),
  );
});
