import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLAIM, REDEEM, SEND } from '../testing.ts';
import { correct, stateConfidences } from './confidence.ts';

function stated(action, chance, correction = 0) {
  const chances = [chance, 1 - chance];
  stateConfidences(chances, [
    { action, correction },
    { action: REDEEM, correction: 0 },
  ]);
  return chances;
}

test('a transfer needs a better chance than a claim to reach the line', () => {
  expect([0.9, 0.92].map((chance) => stated(SEND, chance)[0])).toEqual([0.84, 0.92]);
  expect([0.81, 0.84, 0.87, 0.9].map((chance) => stated(CLAIM, chance)[0])).toEqual([0.81, 0.84, 0.87, 0.9]);
});

test('a better chance is never stated as a worse one, and chances still add up to at most 1', async () => {
  const chance = fc.integer({ min: 750, max: 1000 }).map((thousandths) => thousandths / 1000);
  const correction = fc.double({ min: -1, max: 1, noNaN: true });
  await fc.assert(
    fc.property(fc.constantFrom(CLAIM, SEND), chance, chance, correction, (action, a, b, shift) => {
      const [worse, rest] = stated(action, Math.min(a, b), shift);
      expect(stated(action, Math.max(a, b), shift)[0]).toBeGreaterThanOrEqual(worse);
      expect(worse + rest).toBeLessThanOrEqual(1 + 1e-12);
    }),
  );
});

test.each([
  { chance: 0.9, missesOneIn: 4, acts: false },
  { chance: 0.8, missesOneIn: 20, acts: true },
])(
  'a chance of $chance that misses one call in $missesOneIn is corrected across the line',
  ({ chance, missesOneIn, acts }) => {
    const choice = { action: CLAIM, correction: 0 };
    const confidence = () => stated(CLAIM, chance, choice.correction)[0];
    expect(confidence() >= 0.85).toBe(!acts);
    for (let n = 1; n <= 200; n++)
      correct(choice, { call: { action: CLAIM, confidence: confidence() }, hit: n % missesOneIn !== 0 });
    expect(confidence() >= 0.85).toBe(acts);
  },
);
