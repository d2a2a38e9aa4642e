import { percent, plainText, plural } from '@shadowright/core';
import type { Acts, ChoreScore, Count, Score } from '@shadowright/predictors';
import { paint, table } from '../terminal.ts';

export interface GroupScores {
  group: string | null;
  chores: ChoreScore;
  scores: ({ predictor: string } & Score)[];
}

/** One group of wallets, with a column for each predictor. */
export function describeGroup({ group, chores, scores }: GroupScores): string[] {
  const [first] = scores;
  if (!first) return [];
  const row = (label: string, cell: (score: Score) => string): string[] => [label, ...scores.map(cell)];
  const section = (heading: string, rows: string[][]): string[][] => [
    [],
    [paint('bold', heading)],
    ...rows.filter(([, ...cells]) => cells.some((cell) => cell !== '')),
  ];
  const size = `${plural(first.wallets, 'wallet')}, ${plural(first.decisions, 'decision')}`;
  return [
    paint('bold', group === null ? size : `${plainText(group)}: ${size}`),
    ...table([
      ['', ...scores.map(({ predictor }) => predictor)],
      row('Accuracy, mean over wallets', ({ accuracy }) => fine(accuracy)),
      row('Acts alone (licensed and confident)', ({ acts }) => rightAndWrong(acts)),
      row('If a licence were enough', ({ licensedCalls }) => rightAndWrong(licensedCalls)),
      row('Called right at 90% precision', ({ sureAt90 }) => fine(sureAt90)),
      row('Calibration error', ({ calibrationError }) => calibrationError.toFixed(3)),
      ...section(
        'Hits by category',
        first.categories.map(({ category }, index) =>
          row(category, (score) => hits(score.categories[index])),
        ),
      ),
      ...section(
        'Learning curve: hits by decision',
        first.curve.map(({ from, to }, index) =>
          row(to === null ? `${from} and later` : `${from} to ${to}`, (score) => hits(score.curve[index])),
        ),
      ),
      ...section(
        'Calibration: hits by confidence',
        first.calibration.map(({ from, to }, index) =>
          row(`${percent(from)} to ${percent(to)}`, (score) => hits(score.calibration[index])),
        ),
      ),
    ]),
    '',
    `Chores licensed: ${chores.chores} in ${plural(chores.wallets, 'wallet')}, with ${plural(chores.windows, 'round')} forecast under a licence`,
  ];
}

function fine(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

function rightAndWrong({ right, wrong }: Acts): string {
  return `${right} right, ${wrong} wrong`;
}

function hits(count: Count | undefined): string {
  return count?.decisions ? `${percent(count.hits / count.decisions).padStart(4)} of ${count.decisions}` : '';
}
