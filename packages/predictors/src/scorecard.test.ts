import { expect, test } from 'vitest';
import { Scorecard } from './scorecard.ts';
import { CLAIM, SEND } from './testing.ts';

/** Each wallet is a list of `[what the owner did, the confidence of a call of SEND]`. */
function scoreOf(...wallets) {
  const card = new Scorecard();
  for (const calls of wallets) {
    card.add(
      calls.map(([action], at) => ({ at, action })),
      calls.map(([action, confidence]) => ({ call: { action: SEND, confidence }, hit: action === SEND })),
    );
  }
  return card.score();
}
const times = (count, call) => Array(count).fill(call);

test('accuracy is the mean over wallets', () => {
  expect(scoreOf(times(9, [SEND, 1]), [[CLAIM, 1]])).toMatchObject({ accuracy: 0.5, hits: 9, decisions: 10 });
});

test('an act needs a licence and confidence, and a miss ends the licence of the predicted category', () => {
  const score = scoreOf([...times(10, [SEND, 0.85]), [SEND, 0.84], [CLAIM, 0.9], ...times(4, [SEND, 0.9])]);
  expect(score.acts).toEqual({ right: 3, wrong: 1 });
  expect(score.licensedCalls).toEqual({ right: 4, wrong: 1 });
});

test('calibration error weighs each bin, and precision cannot split equal confidences', () => {
  const score = scoreOf([...times(6, [SEND, 0.95]), ...times(2, [SEND, 0.25]), ...times(2, [CLAIM, 0.25])]);
  expect(score.calibrationError).toBeCloseTo(0.6 * 0.05 + 0.4 * 0.25);
  expect(score.sureAt90).toBe(0.6);
});

test('hits are counted by the category that the owner acted in, and by stretch of the history', () => {
  const { categories, curve } = scoreOf([...times(10, [CLAIM, 0]), ...times(3, [SEND, 0])]);
  expect(categories).toContainEqual({ category: 'claim', decisions: 10, hits: 0 });
  expect(curve.slice(0, 2)).toEqual([
    { from: 1, to: 10, decisions: 10, hits: 0 },
    { from: 11, to: 25, decisions: 3, hits: 3 },
  ]);
});
