import { Counter, Gauge, Histogram, type Registry } from 'prom-client';

const OUTCOMES = ['done', 'retried', 'set_aside'] as const;

export class BusMetrics {
  readonly #messages: Counter<'consumer' | 'outcome'>;
  readonly #seconds: Histogram<'consumer'>;
  readonly #backlogs = new Map<string, () => Promise<number>>();

  constructor(registry: Registry) {
    const registers = [registry];
    const backlogs = this.#backlogs;
    this.#messages = new Counter({
      name: 'shadowright_messages_total',
      help: 'Messages handled, by consumer and outcome.',
      labelNames: ['consumer', 'outcome'],
      registers,
    });
    this.#seconds = new Histogram({
      name: 'shadowright_handler_seconds',
      help: 'Time spent on one message.',
      labelNames: ['consumer'],
      buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
      registers,
    });
    new Gauge({
      name: 'shadowright_consumer_backlog',
      help: 'Messages that a consumer has yet to finish. Every replica reports the same figure.',
      labelNames: ['consumer'],
      registers,
      async collect() {
        this.reset();
        await Promise.allSettled(
          [...backlogs].map(async ([consumer, count]) => this.set({ consumer }, await count())),
        );
      },
    });
  }

  watch(consumer: string, backlog: () => Promise<number>): void {
    this.#backlogs.set(consumer, backlog);
    for (const outcome of OUTCOMES) this.#messages.inc({ consumer, outcome }, 0);
  }

  handled(consumer: string, outcome: (typeof OUTCOMES)[number], startedAt: number): void {
    this.#messages.inc({ consumer, outcome });
    this.#seconds.observe({ consumer }, (performance.now() - startedAt) / 1000);
  }
}
