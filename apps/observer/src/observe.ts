import type { Credits, ServiceContext } from '@shadowright/shared';
import { AnswerCache } from './chain/answer-cache.ts';
import { chainThrough } from './chain/chain.ts';
import { CoinNotes } from './chain/coin-notes.ts';
import { Budget } from './credits/budget.ts';
import { creditsNoteWriter } from './credits/credits-note.ts';
import { Ledger } from './credits/ledger.ts';
import { statementOf } from './credits/statement.ts';
import { startFollowing } from './following/following.ts';
import type { Endpoint } from './gateway/endpoint.ts';
import { Gateway } from './gateway/gateway.ts';
import type { ObserverMetrics } from './metrics.ts';
import { answerQuestions } from './questions.ts';
import { answerSamples } from './sampling/answer-samples.ts';
import type { Settings } from './settings.ts';

const CREDITS_NOTE_MS = 250;

export interface Setup {
  settings: Settings;
  endpoint: Endpoint;
  metrics: ObserverMetrics;
}

/** The work of the one replica that holds the lease, and with it the rate limit and the credit ledger. */
export async function observe(context: ServiceContext, setup: Setup, lease: AbortSignal): Promise<void> {
  const { bus, clock } = context;
  const { settings, endpoint, metrics } = setup;
  const ledger = await Ledger.open(bus, clock, settings);
  const budget = new Budget(ledger, settings, endpoint.creditsPerRequest);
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
  const chain = chainThrough(gateway, cache);
  const coins = new CoinNotes(bus, gateway, cache);
  try {
    // A wrong key or network should show at once, not when the first wallet is watched. The note reports it.
    gateway.greet().catch(() => {});
    const { watchlist, seals, ended } = await startFollowing(
      {
        ...context,
        settings,
        chain,
        budget,
        onDecision(decision) {
          metrics.onDecision();
          coins.notice(decision);
        },
      },
      lease,
    );
    answerQuestions({ bus, clock, chain, watchlist, budget, coins }, lease);
    answerSamples(bus, gateway, settings, lease);

    const statement = (): Credits =>
      statementOf(ledger.book, settings, {
        creditsPerRequest: endpoint.creditsPerRequest,
        problem: budget.problem ?? gateway.problem,
        wallets: watchlist.size,
        delayMs: budget.idleDelayMs(watchlist.size),
      });
    const writeCreditsNote = creditsNoteWriter(context, statement);
    bus.every('credits note', CREDITS_NOTE_MS, writeCreditsNote, lease);
    metrics.snapshot = () => ({
      credits: statement(),
      wallets: { ...watchlist.census(), stalled: seals.stalled },
    });

    await ended;
    // A lease that was lost, rather than given up, has a new holder who keeps the books.
    if (bus.signal.aborted) await Promise.all([ledger.close(), writeCreditsNote()]);
  } finally {
    metrics.snapshot = undefined;
    cache.close();
  }
}
