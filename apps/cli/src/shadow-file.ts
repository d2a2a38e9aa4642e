import {
  type Board,
  boardOf,
  DEFAULT_POLICY,
  EMPTY_TALLY,
  type Prediction,
  type Predictor,
  tallyJudged,
} from '@shadowright/core';
import { type History, replay } from '@shadowright/predictors';
import { readHistories } from './history-file.ts';

export interface Report {
  board: Board;
  next: Prediction;
  credits: number;
}

/** Predicts, judges and folds each sender's decisions with the services' own functions. Nothing is stored, so nothing is sealed. */
export async function shadowFile(path: string, predictor: Predictor): Promise<Report[]> {
  const reports: Report[] = [];
  for await (const history of readHistories(path)) {
    if (history.steps.length > 0) reports.push(await shadow(history, predictor));
  }
  return reports.sort((a, b) => b.board.memories - a.board.memories);
}

async function shadow({ wallet, steps }: History, predictor: Predictor): Promise<Report> {
  const learner = predictor.newLearner();
  const verdicts = await replay({ ...predictor, newLearner: () => learner }, steps);
  const tally = steps.reduce((before, { at, action }, index) => {
    const predicted = verdicts[index]?.call?.action;
    const judged = {
      seq: index + 1,
      at,
      action,
      predicted,
      predictor,
      timing: 'replayed' as const,
      byAgent: false,
    };
    return tallyJudged(before, judged, DEFAULT_POLICY);
  }, EMPTY_TALLY);
  return { board: boardOf(wallet, tally, DEFAULT_POLICY), next: await learner.predict(), credits: 0 };
}
