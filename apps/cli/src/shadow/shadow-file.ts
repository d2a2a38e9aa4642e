import {
  type Activity,
  type Board,
  boardOf,
  DEFAULT_POLICY,
  EMPTY_TALLY,
  type Footprint,
  type Prediction,
  type Predictor,
  tallyJudged,
} from '@shadowright/core';
import { viewsOfHistory } from '@shadowright/permits/chores';
import { replay, replayChores } from '@shadowright/predictors';
import type { ChoreView } from '@shadowright/shared/api';
import { type FileHistory, readHistories } from '../files/history-file.ts';

export interface Report {
  board: Board;
  chores: ChoreView[];
  next: Prediction;
  credits: number;
}

/** Predicts, judges and folds each sender's decisions with the services' own functions. Nothing is stored, so nothing is sealed. */
export async function shadowFile(path: string, predictor: Predictor, timeZone: string): Promise<Report[]> {
  const reports: Report[] = [];
  for await (const history of readHistories(path)) {
    if (history.steps.length > 0)
      reports.push({ ...(await shadow(history, predictor)), chores: await choresIn(history, timeZone) });
  }
  return reports.sort((a, b) => b.board.memories - a.board.memories);
}

async function shadow({ wallet, steps }: FileHistory, predictor: Predictor): Promise<Omit<Report, 'chores'>> {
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

const NO_FOOTPRINT: Footprint = {
  spent: [],
  received: [],
  paid: [],
  objectsOut: [],
  calls: [],
  sharedObjects: [],
  namedAddresses: [],
  gasBudget: 0n,
};

/** As they stood at the file's last decision. An action sequence has no base units, so its chores have no amounts. */
function choresIn({ steps, activities }: FileHistory, timeZone: string): Promise<ChoreView[]> {
  const load = (seq: number): Activity | undefined => {
    const step = steps[seq - 1];
    return (
      activities?.[seq - 1] ??
      (step && { action: step.action, amount: null, reason: '', footprint: NO_FOOTPRINT })
    );
  };
  return viewsOfHistory(replayChores(steps).tally, {
    load,
    coins: new Map(),
    now: steps.at(-1)?.at ?? 0,
    timeZone,
  });
}
