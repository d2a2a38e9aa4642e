import { serialize } from 'node:v8';
import { branchAt, callAt, DAY, HOUR, sameAction } from '@shadowright/core';
import { anAction } from '@shadowright/core/testing';
import { describe, expect, test } from 'vitest';
import { CLAIM, MINUTE, REDEEM, rounds, SEND, Shadow } from '../testing.ts';
import { Profile } from './profile.ts';
import { routineV1 } from './routine.ts';

const STORY = [CLAIM, REDEEM, SEND];
const SEND_ELSEWHERE = anAction('transfer', 'elsewhere');
const ROUTINES = [
  { name: 'three steps every four days', actions: STORY, everyMs: 4 * DAY },
  { name: 'three steps every day', actions: STORY, everyMs: DAY },
  { name: 'a weekly payment', actions: [SEND], everyMs: 7 * DAY },
  { name: 'a monthly payment', actions: [SEND], everyMs: 30 * DAY },
];

/** The confidence of each call in `next`, or 0 for a miss. */
async function confidences(before, next) {
  const shadow = new Shadow(routineV1);
  await shadow.follow(before);
  return (await shadow.follow(next)).map(({ hit, call }) => (hit ? call.confidence : 0));
}

describe.each(ROUTINES)('$name', ({ actions, everyMs }) => {
  const byOwner = (count) => rounds(count, actions, { everyMs });
  const byAgent = (count) => rounds(count, actions, { everyMs, byAgent: true });

  test('is not trusted after one round', async () => {
    expect(Math.min(...(await confidences(byOwner(1), byOwner(1))))).toBeLessThan(0.85);
  });

  test("is called with confidence after eight rounds, at the owner's pace or an agent's", async () => {
    expect(Math.min(...(await confidences(byOwner(8), byOwner(30))))).toBeGreaterThanOrEqual(0.85);
    expect(Math.min(...(await confidences(byOwner(8), byAgent(100))))).toBeGreaterThanOrEqual(0.85);
  });

  test('keeps the confidence that the owner earned, however long an agent carries it on', async () => {
    const earned = await confidences(byOwner(5), byOwner(1));
    const soon = await confidences([...byOwner(5), ...byAgent(3)], byAgent(1));
    const yearsOn = await confidences([...byOwner(5), ...byAgent(300)], byAgent(1));
    expect(yearsOn).toEqual(soon);
    for (const [step, confidence] of yearsOn.entries())
      expect(Math.abs(confidence - earned[step])).toBeLessThan(0.1);
  });
});

test.each([1, 2])(
  'a routine that an agent left after step %i starts afresh, as sure as before',
  async (steps) => {
    const byAgent = (count) => rounds(count, STORY, { byAgent: true });
    const crashed = [...rounds(12, STORY), ...byAgent(1).slice(0, steps)];
    expect(Math.min(...(await confidences(crashed, byAgent(3))))).toBeGreaterThanOrEqual(0.85);
  },
);

test("another predictor's calls, or those of other weights, teach it no correction", async () => {
  const experiences = await new Shadow(routineV1).follow(rounds(30, [SEND]));
  const confidenceAfter = (change) => {
    const learner = routineV1.newLearner();
    for (const experience of experiences) learner.learn({ ...experience, ...change });
    return callAt(learner.predict(), 4 * DAY).confidence;
  };
  const call = { action: SEND, confidence: 0.55 };
  const { name, version } = routineV1;
  const uncorrected = confidenceAfter({ call: null });
  expect(confidenceAfter({ call, predictor: { name: 'heuristic-v1', version } })).toBe(uncorrected);
  expect(confidenceAfter({ call, predictor: { name, version: 'older' } })).toBe(uncorrected);
  expect(confidenceAfter({ call, predictor: { name, version } })).toBeGreaterThan(uncorrected);
});

test('an amount too large for a number counts as unknown', async () => {
  const after = (amount) => confidences([{ action: SEND, waitMs: DAY, amount }], rounds(3, [SEND]));
  expect(await after(Number.POSITIVE_INFINITY)).toEqual(await after(null));
});

test('a new routine is picked up by its third round', async () => {
  const spring = [anAction('claim', 'lender'), anAction('swap'), SEND_ELSEWHERE];
  const before = [...rounds(25, spring), ...rounds(2, STORY)];
  expect(await confidences(before, rounds(1, STORY))).not.toContain(0);
});

test('recipients who take turns are told apart', async () => {
  const twoRounds = [...rounds(1, STORY), ...rounds(1, [CLAIM, REDEEM, SEND_ELSEWHERE])];
  expect(await confidences(Array(4).fill(twoRounds).flat(), twoRounds)).not.toContain(0);
});

test('with two recipients in no order, both are kept and together they are likely', async () => {
  const shadow = new Shadow(routineV1);
  const sends = [...'aabababbbaabbaba'].map((who) => (who === 'a' ? SEND : SEND_ELSEWHERE));
  await shadow.follow([
    ...sends.flatMap((send) => rounds(1, [CLAIM, REDEEM, send])),
    ...rounds(1, [CLAIM, REDEEM]),
  ]);
  const prediction = await shadow.learner.predict();
  const [one, other] = [SEND, SEND_ELSEWHERE].map(
    (send) =>
      branchAt(prediction, 3 * MINUTE).confidences[
        prediction.candidates.findIndex(({ action }) => sameAction(action, send))
      ],
  );
  expect(Math.max(one, other)).toBeLessThan(0.85);
  expect(one + other).toBeGreaterThanOrEqual(0.85);
});

test('a one-off in the middle of a round does not derail it', async () => {
  const interrupted = rounds(1, [CLAIM, anAction('nft')]);
  expect(
    await confidences([...rounds(10, STORY), ...interrupted], [{ action: REDEEM, waitMs: MINUTE }]),
  ).not.toContain(0);
});

test('a wallet that pays someone new each time is never trusted', async () => {
  const shadow = new Shadow(routineV1);
  const calls = await shadow.follow(
    Array.from({ length: 300 }, (_, n) => ({ action: anAction('transfer', `${n}`), waitMs: HOUR })),
  );
  expect(Math.max(...calls.slice(10).map(({ call }) => call.confidence))).toBeLessThan(0.1);
});

test('its reasons cite the memories that back it', async () => {
  const shadow = new Shadow(routineV1);
  await shadow.follow([...rounds(4, STORY), ...rounds(1, [CLAIM])]);
  expect((await shadow.learner.predict()).candidates[0]).toEqual({
    action: REDEEM,
    reasons: [
      'After the same action, this came next 4 of the last 4 times (memories 11, 8, 5).',
      'The owner has done this 4 times, last in memory 11.',
    ],
  });
});

test('what it keeps of a wallet does not grow with ten times the history', () => {
  const sizeAfter = (decisions) => {
    const profile = new Profile();
    for (let seq = 1; seq <= decisions; seq++) {
      const action = seq % 3 === 0 ? SEND : anAction('swap', `${seq}`);
      profile.learn({ seq, at: seq * HOUR, action, received: [], byAgent: false, call: null, hit: false });
    }
    return serialize(profile).length;
  };
  expect(sizeAfter(5001)).toBeLessThan(1.1 * sizeAfter(501));
});
