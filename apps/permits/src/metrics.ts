import { Gauge } from 'prom-client';
import type { Needs } from './parts.ts';
import { TOTALS } from './wallets/totals.ts';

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
    gauge(name, help, Object.keys(series[0]?.[0] ?? {}), (metric) => {
      for (const one of series) metric.set(one[0], directory.index.totals.of(one));
    });
  }
  gauge('wallets_watched', 'Wallets being watched.', [], (metric) => metric.set(directory.watches.size));
  gauge('set_aside', 'Messages that are set aside.', [], (metric) => metric.set(directory.setAside.size));
}
