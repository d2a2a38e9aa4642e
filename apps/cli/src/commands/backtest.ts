import { InputError, type Predictor, plural } from '@shadowright/core';
import {
  BUILT_IN_PREDICTORS,
  type ChoreScore,
  callLines,
  choosePredictor,
  NO_CHORE_SCORE,
  replay,
  replayChores,
  Scorecard,
  windowLines,
  withWindows,
} from '@shadowright/predictors';
import { type CommonOptions, environment } from '../environment.ts';
import { type FileHistory, readHistories } from '../files/history-file.ts';
import { describeGroup, type GroupScores } from '../render/backtest.ts';
import { Progress, print, printJson } from '../terminal.ts';

interface BacktestOptions extends CommonOptions {
  predictor?: string;
  calls?: boolean;
  windows?: boolean;
}

type OnNote = (note: string) => void;

/** Scores the named predictor, or the built-in ones side by side. With `calls` or `windows`, prints those instead. */
export async function backtestFile(file: string, options: BacktestOptions): Promise<void> {
  const chosen = (): Predictor => choosePredictor(environment(options), options.predictor);
  const notes = new Map<string, number>();
  const onNote: OnNote = (note) => notes.set(note, (notes.get(note) ?? 0) + 1);
  if (options.calls && options.windows) throw new InputError('Give either --calls or --windows, not both.');
  if (options.windows) await printWindows(file);
  else if (options.calls) await printCalls(file, chosen(), onNote);
  else {
    const predictors = options.predictor === undefined ? BUILT_IN_PREDICTORS : [chosen()];
    const groups = await scoreGroups(file, predictors, onNote);
    if (options.json) printJson({ groups });
    else print(groups.map((group) => describeGroup(group).join('\n')).join('\n\n'));
  }
  // Otherwise a fallback's score would pass for the language model's.
  for (const [note, count] of notes) process.stderr.write(`${plural(count, 'call')}: ${note}\n`);
}

async function printCalls(file: string, predictor: Predictor, onNote: OnNote): Promise<void> {
  for await (const { wallet, steps } of historiesIn(file)) {
    print(callLines(wallet, await replay(predictor, steps, onNote)));
  }
}

async function printWindows(file: string): Promise<void> {
  for await (const { wallet, steps } of historiesIn(file)) {
    const lines = windowLines(wallet, replayChores(steps).windows);
    if (lines.length > 0) print(lines.join('\n'));
  }
}

async function scoreGroups(
  file: string,
  predictors: readonly Predictor[],
  onNote: OnNote,
): Promise<GroupScores[]> {
  const groups = new Map<string | null, { predictor: Predictor; card: Scorecard }[]>();
  const chores = new Map<string | null, ChoreScore>();
  for await (const { group = null, steps } of historiesIn(file)) {
    const entries =
      groups.get(group) ?? predictors.map((predictor) => ({ predictor, card: new Scorecard() }));
    groups.set(group, entries);
    chores.set(group, withWindows(chores.get(group) ?? NO_CHORE_SCORE, replayChores(steps).windows));
    for (const { predictor, card } of entries) card.add(steps, await replay(predictor, steps, onNote));
  }
  return [...groups].map(([group, entries]) => ({
    group,
    chores: chores.get(group) ?? NO_CHORE_SCORE,
    scores: entries.map(({ predictor, card }) => ({ predictor: predictor.name, ...card.score() })),
  }));
}

async function* historiesIn(file: string): AsyncGenerator<FileHistory> {
  using progress = new Progress();
  let decisions = 0;
  for await (const history of readHistories(file)) {
    if (history.steps.length === 0) continue;
    yield history;
    decisions += history.steps.length;
    progress.update(`Replayed ${plural(decisions, 'decision')}`);
  }
  if (decisions === 0) throw new InputError(`${file} holds no decisions.`);
}
