import {
  type Board,
  boardOf,
  DEFAULT_POLICY,
  type Decision,
  EMPTY_TALLY,
  type Prediction,
  type Predictor,
  tallyJudged,
} from '@shadowright/core';
import { replay } from '@shadowright/predictors';
import { readDecisions } from './transaction-file.ts';

export interface Report {
  board: Board;
  next: Prediction;
  credits: number;
}

/** Predicts, judges and folds each sender's decisions with the services' own functions. Nothing is stored, so nothing is sealed. */
export async function shadowFile(path: string, predictor: Predictor): Promise<Report[]> {
  const reports: Report[] = [];
  for (const [wallet, decisions] of await readDecisions(path)) {
    if (decisions.length > 0) reports.push(await shadow(wallet, decisions, predictor));
  }
  return reports.sort((a, b) => b.board.memories - a.board.memories);
}

async function shadow(wallet: string, decisions: readonly Decision[], predictor: Predictor): Promise<Report> {
  const learner = predictor.newLearner();
  const steps = decisions.map(({ at, action, amount, footprint }) => {
    return { at, action, amount, received: footprint.received.map(({ coin }) => coin) };
  });
  const verdicts = await replay({ ...predictor, newLearner: () => learner }, steps);
  const tally = decisions.reduce((before, { seq, at, action }) => {
    const predicted = verdicts[seq - 1]?.call?.action;
    return tallyJudged(
      before,
      { seq, at, action, predicted, predictor, timing: 'replayed', byAgent: false },
      DEFAULT_POLICY,
    );
  }, EMPTY_TALLY);
  return { board: boardOf(wallet, tally, DEFAULT_POLICY), next: await learner.predict(), credits: 0 };
}
