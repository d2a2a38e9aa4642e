import type { Credits, ServiceContext } from '@shadowright/shared';
import { Budget } from './credits/budget.ts';
import { creditsNoteWriter } from './credits/credits-note.ts';
import { CreditMeter } from './credits/meter.ts';
import { summarize } from './credits/summary.ts';
import { startFollowing } from './following/following.ts';
import type { Endpoint } from './gateway/endpoint.ts';
import { Gateway } from './gateway/gateway.ts';
import type { ObserverMetrics } from './metrics.ts';
import { AnswerCache } from './queries/answer-cache.ts';
import { CoinNotes } from './queries/coin-notes.ts';
import { queriesThrough } from './queries/queries.ts';
import { answerQuestions } from './questions.ts';
import { answerSamples } from './sampling/answer-samples.ts';
import type { Settings } from './settings.ts';

const CREDITS_NOTE_MS = 250;

export interface Setup {
  settings: Settings;
  endpoint: Endpoint;
  metrics: ObserverMetrics;
}

/** The work of the one replica that holds the lease, and with it the rate limit and the count of credits. */
export async function observe(context: ServiceContext, setup: Setup, lease: AbortSignal): Promise<void> {
  const { bus, clock } = context;
  const { settings, endpoint, metrics } = setup;
  const meter = await CreditMeter.open(bus, clock, settings);
  const budget = new Budget(meter, settings, endpoint.creditsPerRequest);
  const { charge } = budget;
  const gateway = new Gateway({
    endpoint,
    settings,
    clock,
    charge,
    onRequest: metrics.onRequest,
    signal: lease,
  });
  const cache = new AnswerCache(context.dataDir, clock);
  const queries = queriesThrough(gateway, cache);
  const coins = new CoinNotes(bus, gateway, cache);
  try {
    // A wrong key or network should show at once, not when the first wallet is watched. The note reports it.
    gateway.connect().catch(() => {});
    const { watchlist, seals, ended } = await startFollowing(
      {
        ...context,
        settings,
        source: queries.listings,
        budget,
        onDecision(decision) {
          metrics.onDecision();
          coins.notice(decision);
        },
      },
      lease,
    );
    answerQuestions({ bus, clock, queries, watchlist, budget, coins }, lease);
    answerSamples(bus, gateway, settings, lease);

    const summary = (): Credits =>
      summarize(meter.spending, settings, {
        creditsPerRequest: endpoint.creditsPerRequest,
        problem: budget.problem ?? gateway.problem,
        wallets: watchlist.size,
        delayMs: budget.idleDelayMs(watchlist.size),
      });
    const writeCreditsNote = creditsNoteWriter(context, summary);
    bus.every('credits note', CREDITS_NOTE_MS, writeCreditsNote, lease);
    metrics.snapshot = () => ({
      credits: summary(),
      wallets: { ...watchlist.census(), stalled: seals.stalled },
    });

    await ended;
    // A lease that was lost, rather than given up, has a new holder who counts from here on.
    if (bus.signal.aborted) await Promise.all([meter.close(), writeCreditsNote()]);
  } finally {
    metrics.snapshot = undefined;
    cache.close();
  }
}
