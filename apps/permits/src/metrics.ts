import { CATEGORIES, CONFIDENCE_BINS } from '@shadowright/core';
import { Gauge } from 'prom-client';
import type { Needs } from './parts.ts';
import type { Summary } from './streams.ts';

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

const TOTALS: [name: string, help: string, series: Series[]][] = [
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

/**
 * Totals over every wallet, read from the bus instead of counted in the process. They survive restarts,
 * and each replica reports the same figure: aggregate with `max`, not `sum`.
 */
export function reportTotals({ metrics, directory }: Needs<'metrics' | 'directory'>): void {
  const gauge = (
    name: string,
    help: string,
    labelNames: string[],
    collect: (gauge: Gauge) => unknown,
  ): Gauge =>
    new Gauge({
      name: `shadowright_${name}`,
      help,
      labelNames,
      registers: [metrics],
      async collect() {
        await collect(this);
      },
    });

  for (const [name, help, series] of TOTALS) {
    let summedAt: number | undefined;
    gauge(name, help, Object.keys(series[0]?.[0] ?? {}), (metric) => {
      if (summedAt === directory.revision) return;
      summedAt = directory.revision;
      for (const [labels, measure] of series) {
        metric.set(
          labels,
          directory.summaries.values().reduce((sum, summary) => sum + measure(summary), 0),
        );
      }
    });
  }
  gauge('wallets_watched', 'Wallets being watched.', [], (metric) => metric.set(directory.watches.size));
  gauge('set_aside', 'Messages that are set aside.', [], (metric) => metric.set(directory.setAside.size));
}
