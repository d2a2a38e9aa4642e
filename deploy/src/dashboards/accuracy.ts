import { bars, dashboard, lines, stat } from './panels.ts';
import { shared, withinDay } from './promql.ts';

const HIT_RATE = `${shared('hits')} / ${shared('judged')}`;
const HIT_RATE_BY_CATEGORY = `${shared('category_hits', 'category')} / (${shared('category_calls', 'category')} > 0)`;

const overAllCategories = (metric: string): string => `sum(${shared(metric, 'category')})`;

export const accuracy = dashboard('Accuracy', {
  Overall: [
    stat({
      title: 'Hit rate',
      about: 'Decisions called right, of all that were judged.',
      query: HIT_RATE,
      unit: 'percentunit',
      width: 4,
    }),
    stat({
      title: 'Decisions judged',
      about: "The owners' own. An agent's acts are no evidence.",
      query: shared('judged'),
      width: 4,
    }),
    stat({
      title: 'Wallets watched',
      about: 'Paused ones included.',
      query: shared('wallets_watched'),
      width: 4,
    }),
    stat({
      title: 'Licences held',
      about: 'One for each wallet and category that is licensed now.',
      query: overAllCategories('licences_held'),
      width: 4,
    }),
    stat({
      title: 'Licences won',
      about: 'Ever, counting each time that one was won back.',
      query: overAllCategories('licences_won'),
      width: 4,
    }),
    stat({
      title: 'Licences revoked',
      about: 'Ever. One miss revokes a licence.',
      query: overAllCategories('licences_revoked'),
      width: 4,
    }),
    lines({
      title: 'Hit rate over time',
      about: 'A gap in the last day means that nothing was judged in it.',
      query: { Ever: HIT_RATE, 'Last day': `${withinDay('hits')} / (${withinDay('judged')} > 0)` },
      unit: 'percentunit',
      width: 12,
    }),
    lines({
      title: 'Licences won and revoked',
      about: 'Running totals. The distance between them is the licences held.',
      query: { Won: overAllCategories('licences_won'), Revoked: overAllCategories('licences_revoked') },
      width: 12,
    }),
  ],
  Chores: [
    stat({
      title: 'Chores licensed',
      about: 'Forecast well enough to be done alone.',
      query: shared('chores_licensed'),
      width: 6,
    }),
    stat({
      title: 'Chores handed over',
      about: 'Supervised ones included.',
      query: shared('chores_handed_over'),
      width: 6,
    }),
    stat({
      title: 'Rounds due',
      about: 'Ever, of chores that were handed over.',
      query: shared('rounds_due'),
      width: 6,
    }),
    stat({
      title: 'Rounds done',
      about: 'By the agent or by the owner.',
      query: shared('rounds_done'),
      width: 6,
    }),
    lines({
      title: 'Rounds due, done and missed',
      about: 'Running totals. What is left of those due is open, or was skipped.',
      query: { Due: shared('rounds_due'), Done: shared('rounds_done'), Missed: shared('rounds_missed') },
      width: 24,
    }),
  ],
  'By category': [
    bars({
      title: 'Hit rate by category',
      about: 'A miss counts for the category that the owner acted in, and for the one that was predicted.',
      query: { '{{category}}': HIT_RATE_BY_CATEGORY },
      unit: 'percentunit',
      colours: { blue: 0, green: 0.8 },
      width: 8,
    }),
    lines({
      title: 'Licences held by category',
      about: 'Wallets that are licensed in each.',
      query: { '{{category}}': shared('licences_held', 'category') },
      stacked: true,
      width: 8,
    }),
    bars({
      title: 'Revocations by category',
      about: 'Ever.',
      query: { '{{category}}': shared('licences_revoked', 'category') },
      width: 8,
    }),
  ],
  Calibration: [
    bars({
      title: 'Hit rate by stated confidence',
      about: 'An honest predictor is right about as often as it says. Acting alone needs 0.85 by default.',
      query: {
        'Said {{confidence}}': `${shared('calibration_hits', 'confidence')} / (${shared('calibration_calls', 'confidence')} > 0)`,
      },
      unit: 'percentunit',
      width: 12,
    }),
    bars({
      title: 'Calls by stated confidence',
      about: 'How much evidence stands behind each hit rate beside it.',
      query: { 'Said {{confidence}}': `${shared('calibration_calls', 'confidence')} > 0` },
      width: 12,
    }),
  ],
  Checks: [
    lines({
      title: 'Checks by verdict',
      about: 'Running totals. "ask" means that the owner must sign.',
      query: { '{{verdict}}': shared('checks', 'verdict') },
      width: 12,
    }),
    lines({
      title: 'Acting alone',
      about: 'Granted transactions that ran, and the wallets for which nothing is granted.',
      query: { "Agents' acts": shared('agent_acts'), 'Paused wallets': shared('wallets_paused') },
      width: 12,
    }),
  ],
});
