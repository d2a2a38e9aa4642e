import { afterAction, callAt, DAY } from '@shadowright/core';
import { expect, test } from 'vitest';
import { CLAIM, MINUTE, REDEEM, rounds, SEND, Shadow } from '../testing.ts';
import { habitV2 } from './habit-v2.ts';

async function taught(moves) {
  const shadow = new Shadow(habitV2);
  await shadow.follow(moves);
  return shadow.learner;
}

test('votes are weighed by tier, by the kind of wait and by earlier misses', async () => {
  // Memory 2 followed a claim within the hour, and wrongly predicted a claim. Memory 3 wrongly predicted a send.
  const learner = await taught([...rounds(1, [CLAIM, SEND]), ...rounds(1, [CLAIM])]);
  expect(callAt(await learner.predict(), MINUTE)).toMatchObject({ action: SEND, confidence: 1 });
  expect(callAt(await learner.predict(), DAY).confidence).toBeCloseTo(1 - 0.6 * 0.05 * 1.5, 3);
});

test('it recalls twice in the words of the memories, and records the hits', async () => {
  const learner = await taught(rounds(3, [CLAIM, REDEEM, SEND]));
  const asked = [];
  const prediction = await learner.predict(async (query, order) => {
    asked.push([query, order]);
    return order === 'relevance' ? [4, 7] : [7, 9];
  });
  expect(asked).toEqual([
    [afterAction(SEND), 'relevance'],
    [afterAction(SEND), 'recent'],
  ]);
  expect(prediction).toEqual({ ...(await learner.predict()), recalled: [4, 7, 9] });
});

test('a relayer that fails changes no prediction', async () => {
  const learner = await taught(rounds(3, [CLAIM, REDEEM, SEND]));
  expect(await learner.predict(() => Promise.reject(new Error('down')))).toEqual(await learner.predict());
});

test("an agent's rounds neither add to the owner's votes nor push them out", async () => {
  const routine = [CLAIM, REDEEM, SEND];
  const after = async (count) =>
    (await taught([...rounds(8, routine), ...rounds(count, routine, { byAgent: true })])).predict();
  expect(await after(200)).toEqual(await after(1));
  expect(callAt(await after(200), DAY).action).toEqual(CLAIM);
});
