import {
  type Finding,
  findingSchema,
  findings,
  type ScoutRun,
  type ServiceContext,
  scoutRunSchema,
  scoutRuns,
} from '@shadowright/shared';
import { Gauge } from 'prom-client';

/** Gauges of what is on the bus, so every replica gives the same figures, also after a restart. */
export async function exposeMetrics({ bus, metrics }: ServiceContext): Promise<void> {
  const registers = [metrics];
  const wallets = new Gauge({
    name: 'shadowright_scout_findings',
    help: 'Wallets that the scout has judged, by verdict and by whether they were sampled or are watched.',
    labelNames: ['verdict', 'source'],
    registers,
  });
  const state = new Gauge({
    name: 'shadowright_scout_run_state',
    help: '1 for the state of the latest scouting run.',
    labelNames: ['state'],
    registers,
  });
  const credits = new Gauge({
    name: 'shadowright_scout_run_credits',
    help: 'The credits that the latest scouting run has used, and its budget.',
    labelNames: ['kind'],
    registers,
  });

  // Every wallet with the same labels shares one object.
  const series = findingSchema.shape.verdict.options.flatMap((verdict) =>
    findingSchema.shape.source.options.map((source) => ({ verdict, source })),
  );
  for (const labels of series) wallets.set(labels, 0);
  const counted = new Map<string, Pick<Finding, 'verdict' | 'source'>>();
  await bus.mirror(findings, (wallet, finding) => {
    const before = counted.get(wallet);
    if (before) wallets.dec(before);
    counted.delete(wallet);
    const labels = series.find(
      ({ verdict, source }) => verdict === finding?.verdict && source === finding.source,
    );
    if (!finding || !labels) return;
    counted.set(finding.wallet, labels);
    wallets.inc(labels);
  });

  const show = (run: ScoutRun | undefined): void => {
    for (const name of scoutRunSchema.shape.state.options)
      state.set({ state: name }, Number(run?.state === name));
    credits.set({ kind: 'used' }, run?.creditsUsed ?? 0);
    credits.set({ kind: 'budget' }, run?.creditBudget ?? 0);
  };
  show(undefined);
  await bus.mirror(scoutRuns, (_, run) => show(run));
}
