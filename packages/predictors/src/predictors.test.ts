import { actionKey, CATEGORIES, DAY, NO_PREDICTION, predictionSchema } from '@shadowright/core';
import { anAction } from '@shadowright/core/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_PREDICTORS, choosePredictor } from './choose.ts';
import { replay } from './replay.ts';
import { CLAIM, REDEEM, rounds, SEND, Shadow } from './testing.ts';

const action = fc
  .tuple(fc.constantFrom(...CATEGORIES), fc.oneof(fc.constant(0), fc.nat(20)))
  .map(([category, target]) => anAction(category, `${target}`));
const move = fc.record({
  action: fc.oneof(fc.constantFrom(CLAIM, SEND), action),
  waitMs: fc.oneof(
    fc.nat(600_000),
    fc.nat(60).map((days) => days * DAY),
  ),
  amount: fc.oneof(fc.nat(5), fc.double({ min: 0, max: 1e78, noNaN: true })),
  byAgent: fc.constantFrom(false, false, false, true),
});
const moves = fc.array(move, { maxLength: 120, size: 'max' });
const FEW = { numRuns: 25 };

describe.each(BUILT_IN_PREDICTORS)('$name', (predictor) => {
  test('predicts nothing before the first memory', async () => {
    expect(await predictor.newLearner().predict()).toEqual(NO_PREDICTION);
  });

  test('seals the same predictions whatever happens next, and whenever', () =>
    fc.assert(
      fc.asyncProperty(moves, move, move, moves, async (past, next, otherNext, later) => {
        const [one, other] = [new Shadow(predictor), new Shadow(predictor)];
        await one.follow([...past, next]);
        await other.follow([...past, otherNext, ...later]);
        expect(other.predictions.slice(0, past.length + 1)).toEqual(one.predictions);
      }),
      FEW,
    ));

  test('is not shown the future by a backtest', () =>
    fc.assert(
      fc.asyncProperty(moves, action, moves, async (past, otherAction, later) => {
        const steps = await new Shadow(predictor).follow([...past, ...rounds(1, [SEND]), ...later]);
        const changed = [
          ...steps.slice(0, past.length),
          { ...steps[past.length], action: otherAction, amount: 7 },
        ];
        const calls = async (history) => (await replay(predictor, history)).map(({ call }) => call);
        expect(await calls(changed)).toEqual((await calls(steps)).slice(0, past.length + 1));
      }),
      FEW,
    ));

  test('predicts the same when rebuilt from memories as when it never stopped', () =>
    fc.assert(
      fc.asyncProperty(moves, async (history) => {
        const warm = new Shadow(predictor);
        const cold = predictor.newLearner();
        for (const experience of await warm.follow(history)) cold.learn(structuredClone(experience));
        expect(await cold.predict()).toEqual(await warm.learner.predict());
      }),
      FEW,
    ));

  test("offers only the owner's own actions, citing memories of them, with chances that add up to at most 1", () =>
    fc.assert(
      fc.asyncProperty(moves, async (history) => {
        const shadow = new Shadow(predictor);
        const owners = (await shadow.follow(history)).filter(({ byAgent }) => !byAgent);
        const taken = new Map(owners.map(({ seq, action }) => [seq, actionKey(action)]));
        const { candidates, branches } = predictionSchema.parse(await shadow.learner.predict());
        for (const { action, reasons } of candidates) {
          const cited = [...reasons.join().matchAll(/memor(?:y|ies) (\d+(?:, \d+)*)/g)].flatMap(([, seqs]) =>
            seqs.split(', '),
          );
          expect(new Set(cited.map((seq) => taken.get(Number(seq))))).toEqual(new Set([actionKey(action)]));
        }
        for (const { pick, confidences } of branches) {
          expect(confidences).toHaveLength(candidates.length);
          expect(confidences[pick]).toBe(Math.max(...confidences));
          expect(confidences.reduce((sum, chance) => sum + chance)).toBeLessThanOrEqual(1 + 1e-9);
        }
      }),
      { numRuns: 60 },
    ));

  test('learns no habit from an agent', async () => {
    const shadow = new Shadow(predictor);
    await shadow.follow([...rounds(2, [CLAIM]), ...rounds(60, [REDEEM], { byAgent: true })]);
    expect((await shadow.learner.predict()).candidates.map(({ action }) => action)).toEqual([CLAIM]);
  });
});

describe('choosing a predictor', () => {
  test('a name comes before PREDICTOR, and that before the default', () => {
    expect(choosePredictor({ PREDICTOR: 'habit-v2' }, 'heuristic-v1').name).toBe('heuristic-v1');
    expect(choosePredictor({ PREDICTOR: 'habit-v2' }).name).toBe('habit-v2');
    expect(choosePredictor({ PREDICTOR: ' ' }).name).toBe('routine-v1');
  });

  test('an unknown name is refused with the known ones', () => {
    expect(() => choosePredictor({}, 'oracle')).toThrow(
      /"oracle".*routine-v1, habit-v2, heuristic-v1, llm-v1/,
    );
  });

  test('the language model is off until it is named, and then needs its settings', () => {
    expect(choosePredictor({ LLM_BASE_URL: 'http://127.0.0.1/v1', LLM_MODEL: 'any' }).name).toBe(
      'routine-v1',
    );
    expect(() => choosePredictor({ PREDICTOR: 'llm-v1' })).toThrow(/LLM_BASE_URL.*LLM_MODEL/);
  });
});
