import type { Credits } from '@shadowright/shared';
import { Counter, Gauge, Histogram, type Registry } from 'prom-client';
import { UNCOUNTED } from './credits/spending.ts';
import { OUTCOMES, type Outcome } from './gateway/gateway.ts';
import { PURPOSES, type Purpose } from './source/purposes.ts';

export interface Snapshot {
  credits: Credits;
  wallets: Record<'backfilling' | 'live' | 'halted' | 'stalled', number>;
}

type Series = [labels: Record<string, string>, value: number];

const PURPOSE_NAMES = [...Object.keys(PURPOSES), UNCOUNTED];

const GAUGES: Record<string, { help: string; label?: string; read(snapshot: Snapshot): Series[] }> = {
  credits_used: {
    help: 'Estimated Tatum credits spent this billing month, by purpose.',
    label: 'purpose',
    read: ({ credits }) => PURPOSE_NAMES.map((purpose) => [{ purpose }, credits.usedByPurpose[purpose] ?? 0]),
  },
  credits_budget: { help: 'Tatum credits for one month.', read: ({ credits }) => [[{}, credits.budget]] },
  credits_per_day: { help: 'The recent rate of spending.', read: ({ credits }) => [[{}, credits.perDay]] },
  credits_runway_seconds: {
    help: 'How long the credits last at that rate. Infinite while nothing is spent.',
    read: ({ credits }) => [[{}, (credits.daysLeft ?? Number.POSITIVE_INFINITY) * 86_400]],
  },
  credits_renewal_timestamp_seconds: {
    help: 'When the next billing month begins.',
    read: ({ credits }) => [[{}, credits.renewsAt / 1000]],
  },
  poll_delay_seconds: {
    help: "The longest wait before an idle wallet's decision is noticed.",
    read: ({ credits }) => [[{}, credits.pollDelayMs / 1000]],
  },
  stream_live: {
    help: '1 while the checkpoint stream names wallets as they act, and 0 while they are only polled.',
    read: ({ credits }) => [[{}, Number(credits.stream?.state === 'live')]],
  },
  gateway_problem: {
    help: '1 while the gateway refuses the key, is out of credits or cannot be reached.',
    read: ({ credits }) => [[{}, Number(credits.problem !== null)]],
  },
  observed_wallets: {
    help: 'Watched wallets, by phase.',
    label: 'phase',
    read: ({ wallets }) =>
      (['backfilling', 'live', 'halted'] as const).map((phase) => [{ phase }, wallets[phase]]),
  },
  stalled_wallets: {
    help: 'Wallets whose next transaction has waited a minute or more for its sealed prediction.',
    read: ({ wallets }) => [[{}, wallets.stalled]],
  },
};

export class ObserverMetrics {
  /** Only the replica that holds the lease has gauges, so their sum and their maximum are both right. */
  snapshot: (() => Snapshot) | undefined;
  readonly #requests: Counter<'purpose' | 'outcome'>;
  readonly #seconds: Histogram<'purpose'>;
  readonly #decisions: Counter;

  constructor(registry: Registry) {
    const registers = [registry];
    this.#requests = new Counter({
      name: 'shadowright_gateway_requests_total',
      help: 'Requests to the Sui gateway, by purpose and outcome.',
      labelNames: ['purpose', 'outcome'],
      registers,
    });
    this.#seconds = new Histogram({
      name: 'shadowright_gateway_request_seconds',
      help: 'How long the Sui gateway took to answer.',
      labelNames: ['purpose'],
      buckets: [0.01, 0.05, 0.25, 0.5, 1, 2.5, 10, 45],
      registers,
    });
    this.#decisions = new Counter({
      name: 'shadowright_decisions_observed_total',
      help: 'Decisions read from the chain and published.',
      registers,
    });
    for (const outcome of OUTCOMES) this.#requests.inc({ purpose: 'poll', outcome }, 0);

    for (const [name, { help, label, read }] of Object.entries(GAUGES)) {
      const collect = (): void => {
        gauge.reset();
        gauge.remove({});
        for (const [labels, value] of this.snapshot ? read(this.snapshot()) : []) gauge.set(labels, value);
      };
      const gauge = new Gauge({
        name: `shadowright_${name}`,
        help,
        labelNames: label ? [label] : [],
        registers,
        collect,
      });
    }
  }

  readonly onRequest = (purpose: Purpose, outcome: Outcome, seconds: number): void => {
    this.#requests.inc({ purpose, outcome });
    this.#seconds.observe({ purpose }, seconds);
  };

  onDecision(): void {
    this.#decisions.inc();
  }
}
