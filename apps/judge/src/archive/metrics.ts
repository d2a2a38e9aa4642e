import { type Charge, PURPOSES } from '@shadowright/memory';
import type { ArchiveStatus, ServiceContext } from '@shadowright/shared';
import { Counter, Gauge } from 'prom-client';
import type { Archive } from './archive.ts';

/** Only the holder of the lease reports the gauges, so that a sum over replicas is right. */
export class ArchiveMetrics {
  archive: Archive | undefined;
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

    const gauge = (
      name: string,
      help: string,
      measure: (all: ArchiveStatus[], now: number) => number,
    ): void => {
      const metric: Gauge = new Gauge({
        name: `shadowright_walrus_${name}`,
        help,
        registers,
        collect: () => {
          const now = clock.now();
          const statuses = this.archive?.store.all().map((holdings) => holdings.status(now));
          const value = statuses ? measure([...statuses], now) : Number.NaN;
          if (Number.isFinite(value)) metric.set(value);
          else metric.remove();
        },
      });
    };
    gauge('stored_memories', 'Memories that are on Walrus.', (all) =>
      all.reduce((sum, { stored }) => sum + stored, 0),
    );
    gauge('pending_memories', 'Memories that are not on Walrus yet.', (all) =>
      all.reduce((sum, { pending }) => sum + pending, 0),
    );
    gauge(
      'quota_used_bytes',
      "What this network's blobs take of the account's quota.",
      () => this.archive?.listing.bytes ?? 0,
    );
    gauge(
      'failed_writes',
      'Whole writes that the relayer has failed since one succeeded.',
      () => this.archive?.backoff.failures ?? 0,
    );
    gauge('oldest_pending_seconds', 'How long the oldest pending memory has waited.', (all, now) =>
      all.reduce((most, { pendingSince = now }) => Math.max(most, (now - pendingSince) / 1000), 0),
    );
    gauge(
      'nearest_expiry_seconds',
      'Time until the first memory would lapse if it were not rewritten.',
      (all, now) =>
        all.reduce(
          (least, { expiresAt }) => (expiresAt === null ? least : Math.min(least, (expiresAt - now) / 1000)),
          Number.POSITIVE_INFINITY,
        ),
    );
  }

  count({ purpose, points }: Charge): void {
    this.#points.inc({ purpose }, points);
  }
}
