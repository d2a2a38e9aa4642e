import type { Lapse } from '@shadowright/core';
import { type Board, describeDuration, type Licence, percent, plainText, plural } from '@shadowright/core';
import type { BoardView } from '@shadowright/shared/api';
import { paint, table } from '../terminal.ts';

const BARS = '▁▂▃▄▅▆▇█';
const CURVE_WIDTH = 60;
const STATE_COLOURS = { licensed: 'green', shadowing: 'yellow', locked: 'dim' } as const;

type AnyBoard = Board & Partial<Pick<BoardView, 'name' | 'synthetic' | 'paused' | 'automated' | 'progress'>>;

/** A board as lines for a terminal. */
export function renderBoard(board: AnyBoard): string[] {
  const judged = board.memories - board.agentActs;
  const record = [
    plural(board.memories, 'decision'),
    judged > 0 && `${board.hits} called right (${percent(board.hits / judged)})`,
    board.agentActs > 0 && `${board.agentActs} by the agent`,
    board.predictor && `predictor ${plainText(board.predictor)}`,
  ];
  return [
    paint('bold', plainText(board.address)) + (board.name ? `  ${plainText(board.name)}` : ''),
    record.filter(Boolean).join(' · '),
    ...warnings(board).map((warning) => paint('yellow', plainText(warning))),
    '',
    ...table([['CATEGORY', 'STATE', 'LAST TEN', 'HITS', 'STILL MISSING'], ...board.licences.map(licenceRow)]),
    ...(board.curve.length > 1 ? ['', paint('bold', 'Learning curve'), ...curveLines(board)] : []),
  ];
}

export function renderCalls(calls: readonly boolean[]): string {
  const marks = calls.map((hit) => (hit ? paint('green', '✓') : paint('red', '✗')));
  return paint('dim', '·'.repeat(Math.max(0, 10 - calls.length))) + marks.join('');
}

function warnings({ synthetic, paused, broken, automated, progress }: AnyBoard): string[] {
  return [
    synthetic && 'Synthetic: this is a sandbox wallet.',
    paused && 'Paused: nothing is granted until the owner resumes.',
    broken && `Broken history: ${broken}`,
    automated && `Looks automated: ${automated.join(' ')}`,
    progress?.phase === 'backfilling' && `Still reading its history (${percent(progress.share)}).`,
    progress?.problem && `Halted: ${progress.problem}`,
  ].filter((warning) => typeof warning === 'string');
}

function licenceRow(licence: Licence & { lapse?: Lapse | null }): string[] {
  const { category, state, calls, hits, memories, missing, revocations, lapse, lowerBound } = licence;
  const notes = [
    missing ?? `nothing; at least ${percent(lowerBound)} right, with 95% confidence`,
    lapse?.status === 'lapsing' && `lapses in ${describeDuration(lapse.at - Date.now())}`,
    revocations > 0 && `revoked ${revocations === 1 ? 'once' : `${revocations} times`}`,
  ];
  if (lapse?.status === 'lapsed') notes[0] = 'one hit, or "shadowright renew"';
  return [
    category,
    lapse?.status === 'lapsed' ? paint('yellow', 'lapsed') : paint(STATE_COLOURS[state], state),
    renderCalls(calls),
    `${hits}/${memories}`,
    notes.filter(Boolean).join('; '),
  ];
}

function curveLines({ curve }: Board): string[] {
  const width = Math.min(CURVE_WIDTH, curve.length);
  const points = Array.from(
    { length: width },
    (_, index) => curve[Math.ceil(((index + 1) * curve.length) / width) - 1],
  );
  const line = (label: string, measure: 'overall' | 'lastTen'): string => {
    const values = points.map((point) => point?.[measure] ?? 0);
    const bars = values.map((value) => BARS[Math.round(value * (BARS.length - 1))]).join('');
    return `  ${paint('dim', label.padEnd(9))}${paint('cyan', bars)} ${percent(values.at(-1) ?? 0)}`;
  };
  return [line('last ten', 'lastTen'), line('overall', 'overall')];
}
