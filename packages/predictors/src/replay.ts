import { type Predictor, type Verdict, verdictOn } from '@shadowright/core';
import type { Step } from './sequence.ts';

/** Shadows a history as the services would: predict, judge, learn. Gives one verdict for each step. */
export async function replay(
  predictor: Predictor,
  steps: readonly Step[],
  onNote?: (note: string) => void,
): Promise<Verdict[]> {
  const learner = predictor.newLearner();
  const verdicts: Verdict[] = [];
  let lastAt: number | undefined;
  for (const { at, action, amount, received } of steps) {
    const prediction = await learner.predict();
    if (prediction.note) onNote?.(prediction.note);
    const verdict = verdictOn(prediction, action, Math.max(0, at - (lastAt ?? at)));
    const seq = verdicts.push(verdict);
    const { call, hit } = verdict;
    learner.learn({ seq, at, action, amount, received, byAgent: false, call, hit, note: prediction.note });
    lastAt = at;
  }
  return verdicts;
}

/** One line of JSON for each decision, so that another program can score the calls. */
export function callLines(wallet: string, verdicts: readonly Verdict[]): string {
  const lines = verdicts.map(({ call }, index) => {
    const predicted = call && {
      category: call.action.category,
      target: call.action.target,
      coin: call.action.coin,
    };
    return JSON.stringify({ wallet, seq: index + 1, predicted, confidence: call?.confidence ?? 0 });
  });
  return lines.join('\n');
}
