import { CATEGORIES, CONFIDENCE_BINS } from '@shadowright/core';
import type { Summary } from '../streams.ts';

type Licence = Summary['licences'][number];
type Series = [labels: Record<string, string>, measure: (summary: Summary) => number];

const isLicensed = ({ state }: Licence): number => Number(state === 'licensed');

function byCategory(measure: (licence: Licence) => number, labels: Record<string, string> = {}): Series[] {
  return CATEGORIES.map((category, index) => [
    { category, ...labels },
    ({ licences }) => (licences[index] ? measure(licences[index]) : 0),
  ]);
}

function byConfidence(field: 'callsByConfidence' | 'hitsByConfidence'): Series[] {
  return Array.from({ length: CONFIDENCE_BINS }, (_, bin) => [
    { confidence: ((bin + 0.5) / CONFIDENCE_BINS).toFixed(2) },
    (summary) => summary[field][bin] ?? 0,
  ]);
}

export const TOTALS: [name: string, help: string, series: Series[]][] = [
  ['judged', "The owners' decisions judged.", [[{}, ({ memories, agentActs }) => memories - agentActs]]],
  ['hits', "The owners' decisions called right.", [[{}, ({ hits }) => hits]]],
  ['agent_acts', 'Granted transactions that ran.', [[{}, ({ agentActs }) => agentActs]]],
  ['wallets_paused', 'Wallets that are paused.', [[{}, ({ paused }) => Number(paused)]]],
  ['chores_licensed', 'Chores that hold their licence now.', [[{}, ({ chores }) => chores?.licensed ?? 0]]],
  [
    'chores_handed_over',
    'Chores whose hand-over is running.',
    [[{}, ({ chores }) => chores?.handedOver ?? 0]],
  ],
  ['rounds_due', 'Handed-over rounds that ever fell due.', [[{}, ({ chores }) => chores?.rounds.due ?? 0]]],
  ['rounds_done', 'Handed-over rounds ever done.', [[{}, ({ chores }) => chores?.rounds.done ?? 0]]],
  [
    'rounds_missed',
    'Handed-over rounds that closed undone.',
    [[{}, ({ chores }) => chores?.rounds.missed ?? 0]],
  ],
  ['category_calls', 'Calls that counted for a category.', byCategory(({ memories }) => memories)],
  ['category_hits', 'Hits in a category.', byCategory(({ hits }) => hits)],
  ['licences_held', 'Licences held now.', byCategory(isLicensed)],
  ['licences_won', 'Licences ever won.', byCategory((licence) => licence.revocations + isLicensed(licence))],
  ['licences_revoked', 'Licences ever revoked.', byCategory(({ revocations }) => revocations)],
  [
    'calibration_calls',
    'Calls by the middle of their tenth of confidence.',
    byConfidence('callsByConfidence'),
  ],
  ['calibration_hits', 'Hits by the middle of their tenth of confidence.', byConfidence('hitsByConfidence')],
  [
    'checks',
    'Checks stored: each grant, and refusals that are no repeat, up to twenty a day for each wallet.',
    (['allow', 'ask', 'deny'] as const).map((verdict) => [{ verdict }, ({ verdicts }) => verdicts[verdict]]),
  ],
];

const SERIES = TOTALS.flatMap(([, , series]) => series);

/** What one wallet adds to each series. */
export function countsOf(summary: Summary): number[] {
  return SERIES.map(([, measure]) => measure(summary));
}

/** Each series, summed over every wallet's summary. */
export class Totals {
  readonly #sums = SERIES.map(() => 0);

  of(series: Series): number {
    return this.#sums[SERIES.indexOf(series)] ?? 0;
  }

  /** Puts a wallet's counts in the place of its earlier ones. */
  replace(before: readonly number[], after: readonly number[]): void {
    for (const [index, sum] of this.#sums.entries())
      this.#sums[index] = sum + (after[index] ?? 0) - (before[index] ?? 0);
  }
}
