import { type Charge, PURPOSES } from '@shadowright/memory';
import type { ServiceContext } from '@shadowright/shared';
import { Counter, Gauge } from 'prom-client';
import type { Archive } from './archive.ts';
import type { Figures } from './holdings.ts';

/** Only the holder of the lease reports the gauges, so that a sum over replicas is right. */
export class ArchiveMetrics {
  archive: Archive | undefined;
  #totals: Figures | undefined;
  readonly #points: Counter<'purpose'>;

  constructor({ metrics, clock }: ServiceContext) {
    const registers = [metrics];
    this.#points = new Counter({
      name: 'shadowright_walrus_points_total',
      help: "The relayer's rate-limit points that were spent.",
      labelNames: ['purpose'],
      registers,
    });
    for (const purpose of PURPOSES) this.#points.inc({ purpose }, 0);

    const gauge = (name: string, help: string, measure: (archive: Archive) => number): void => {
      const metric: Gauge = new Gauge({
        name: `shadowright_walrus_${name}`,
        help,
        registers,
        collect: () => {
          const value = this.archive ? measure(this.archive) : Number.NaN;
          if (Number.isFinite(value)) metric.set(value);
          else metric.remove();
        },
      });
    };
    gauge('stored_memories', 'Memories that are on Walrus.', (archive) => this.#totalsOf(archive).stored);
    gauge(
      'pending_memories',
      'Memories that are not on Walrus yet.',
      (archive) => this.#totalsOf(archive).pending,
    );
    gauge(
      'quota_used_bytes',
      "What this network's blobs take of the account's quota.",
      ({ listing }) => listing.bytes,
    );
    gauge(
      'failed_writes',
      'Whole writes that the relayer has failed since one succeeded.',
      ({ backoff }) => backoff.failures,
    );
    gauge('oldest_pending_seconds', 'How long the oldest pending memory has waited.', (archive) =>
      Math.max(0, (clock.now() - this.#totalsOf(archive).pendingSince) / 1000),
    );
    gauge(
      'nearest_expiry_seconds',
      'Time until the first memory would lapse if it were not rewritten.',
      (archive) => (this.#totalsOf(archive).expiresAt - clock.now()) / 1000,
    );
  }

  /** Added up once for all the gauges of a scrape. */
  #totalsOf({ store }: Archive): Figures {
    if (!this.#totals) setImmediate(() => (this.#totals = undefined));
    this.#totals ??= store.table.totals();
    return this.#totals;
  }

  count({ purpose, points }: Charge): void {
    this.#points.inc({ purpose }, points);
  }
}
