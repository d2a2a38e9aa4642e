import { bars, dashboard, lines, NONE_IS_GOOD, stat } from './panels.ts';
import { perSecond, shared } from './promql.ts';

const USED_BY_PURPOSE = shared('credits_used', 'purpose');
const DAYS_TO_RENEWAL = `(${shared('credits_renewal_timestamp_seconds')} - time()) / 86400`;
const LEFT = `(${shared('credits_budget')} - sum(${USED_BY_PURPOSE}))`;

export const credits = dashboard('Credits', {
  'Tatum (estimates, since it publishes no price for GraphQL)': [
    stat({
      title: 'Budget used',
      about: "Of this billing month's credits.",
      query: `sum(${USED_BY_PURPOSE}) / ${shared('credits_budget')}`,
      unit: 'percentunit',
      colours: { green: 0, orange: 0.8, red: 0.95 },
      width: 4,
    }),
    stat({ title: 'Credits left', about: 'Until the billing month ends.', query: LEFT, width: 4 }),
    stat({
      title: 'Credits a day',
      about: 'The recent rate of spending.',
      query: shared('credits_per_day'),
      width: 4,
    }),
    stat({
      title: 'Days left',
      about: 'At that rate. It should exceed the days to renewal.',
      query: `${shared('credits_runway_seconds')} / 86400`,
      colours: { red: 0, orange: 3, green: 7 },
      width: 4,
    }),
    stat({
      title: 'Days to renewal',
      about: 'TATUM_RENEWAL_DAY sets the date.',
      query: DAYS_TO_RENEWAL,
      width: 4,
    }),
    stat({
      title: 'Gateway problem',
      about: '1 while it refuses the key, is out of credits or cannot be reached.',
      query: shared('gateway_problem'),
      colours: NONE_IS_GOOD,
      width: 4,
    }),
    lines({
      title: 'Credits by purpose',
      about: 'Running totals for this billing month.',
      query: { '{{purpose}}': `${USED_BY_PURPOSE} > 0` },
      stacked: true,
      width: 12,
    }),
    lines({
      title: 'Burn rate',
      about: 'Credits a day, and the most that would last until the renewal.',
      query: {
        Spending: shared('credits_per_day'),
        Affordable: `${LEFT} / clamp_min(${DAYS_TO_RENEWAL}, 1)`,
      },
      width: 12,
    }),
  ],
  'Walrus Memory (empty where it is not configured)': [
    stat({
      title: 'Memories stored',
      about: 'Their writes are done.',
      query: shared('walrus_stored_memories'),
      width: 6,
    }),
    stat({
      title: 'Memories pending',
      about: 'Safe on the bus, and not on Walrus yet.',
      query: shared('walrus_pending_memories'),
      width: 6,
    }),
    stat({
      title: 'Oldest pending',
      about: 'How long that memory has waited.',
      query: shared('walrus_oldest_pending_seconds'),
      unit: 's',
      colours: { green: 0, orange: 3600 },
      width: 6,
    }),
    stat({
      title: 'Nearest expiry',
      about: 'When the first memory would lapse if it were not rewritten.',
      query: shared('walrus_nearest_expiry_seconds'),
      unit: 's',
      colours: { red: 0, green: 3 * 86_400 },
      width: 6,
    }),
    lines({
      title: 'Relayer points a minute',
      about: 'Its default limits are 30 a minute and 500 an hour.',
      query: { '{{purpose}}': `60 * ${perSecond('walrus_points_total', 'purpose')}` },
      stacked: true,
      width: 8,
    }),
    bars({
      title: 'Relayer points in the last hour',
      about: 'Compare their sum with MEMWAL_POINTS_PER_HOUR.',
      query: { '{{purpose}}': 'sum by (purpose) (increase(shadowright_walrus_points_total[1h]))' },
      width: 8,
    }),
    lines({
      title: 'Pending memories',
      about: 'They pile up while a history is replayed, and then drain.',
      query: shared('walrus_pending_memories'),
      width: 8,
    }),
  ],
});
