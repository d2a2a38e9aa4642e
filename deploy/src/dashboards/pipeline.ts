import { dashboard, lines, NONE_IS_GOOD, stat } from './panels.ts';
import { p99, perSecond, shared } from './promql.ts';

export const pipeline = dashboard('Pipeline', {
  Lag: [
    stat({
      title: 'Delay in noticing',
      about: "The longest wait before an idle wallet's decision is seen. The credit budget sets it.",
      query: shared('poll_delay_seconds'),
      unit: 's',
      width: 6,
    }),
    stat({
      title: 'Stalled wallets',
      about: 'Their next transaction has waited a minute or more for its sealed prediction.',
      query: shared('stalled_wallets'),
      colours: NONE_IS_GOOD,
      width: 6,
    }),
    stat({
      title: 'Halted wallets',
      about: "Their history on the bus and on the chain disagree. The wallet's board says how.",
      query: shared('observed_wallets{phase="halted"}'),
      colours: NONE_IS_GOOD,
      width: 6,
    }),
    stat({
      title: 'Messages set aside',
      about: '"shadowright doctor" lists them. A restart tries them again.',
      query: shared('set_aside'),
      colours: NONE_IS_GOOD,
      width: 6,
    }),
    lines({
      title: 'Backlog',
      about: 'Messages that each consumer has yet to finish.',
      query: { '{{consumer}}': shared('consumer_backlog', 'consumer') },
      width: 8,
    }),
    lines({
      title: 'Throughput',
      about: 'Messages that each consumer finishes.',
      query: { '{{consumer}}': perSecond('messages_total{outcome="done"}', 'consumer') },
      unit: 'ops',
      width: 8,
    }),
    lines({
      title: 'Wallets by phase',
      about: 'A wallet is live once its history has been replayed.',
      query: { '{{phase}}': shared('observed_wallets', 'phase') },
      stacked: true,
      width: 8,
    }),
  ],
  Latency: [
    lines({
      title: 'Handling a message, p99',
      about: 'From delivery to acknowledgement.',
      query: { '{{consumer}}': p99('handler_seconds', 'consumer') },
      unit: 's',
      width: 12,
    }),
    lines({
      title: 'Sui gateway, p99',
      about: 'From request to answer, without the wait for the rate limit.',
      query: { '{{purpose}}': p99('gateway_request_seconds', 'purpose') },
      unit: 's',
      width: 12,
    }),
  ],
  Errors: [
    lines({
      title: 'Messages that failed',
      about: 'They are tried again, and set aside when that cannot help.',
      query: { '{{outcome}}': perSecond('messages_total{outcome!="done"}', 'outcome') },
      unit: 'ops',
      width: 12,
    }),
    lines({
      title: 'Sui gateway requests',
      about: 'By how they ended.',
      query: { '{{outcome}}': perSecond('gateway_requests_total', 'outcome') },
      unit: 'reqps',
      stacked: true,
      width: 12,
    }),
  ],
  Replicas: [
    lines({
      title: 'Replicas',
      about: 'The processes that answer for each service.',
      query: { '{{service}}': 'sum by (service) (shadowright_service_up)' },
      stacked: true,
      width: 6,
    }),
    lines({
      title: 'CPU',
      about: 'Cores in use by all replicas of each service.',
      query: { '{{job}}': 'sum by (job) (rate(process_cpu_seconds_total[$__rate_interval]))' },
      width: 6,
    }),
    lines({
      title: 'Memory',
      about: "Each service's largest replica.",
      query: { '{{job}}': 'max by (job) (process_resident_memory_bytes)' },
      unit: 'bytes',
      width: 6,
    }),
    lines({
      title: 'Room for busy wallets, in use',
      about: 'A full replica rebuilds wallets as they return. More replicas divide them.',
      query: {
        predictor: 'max(shadowright_predictor_cache_used_ratio)',
        permits: 'max(shadowright_permits_cache_used_ratio)',
      },
      unit: 'percentunit',
      width: 6,
    }),
  ],
});
