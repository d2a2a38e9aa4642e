import type { Credits, ServiceContext } from '@shadowright/shared';
import { startAllowances } from './allowances/index.ts';
import { clockProblem } from './clock-problem.ts';
import { Budget } from './credits/budget.ts';
import { creditsNoteWriter } from './credits/credits-note.ts';
import { CreditMeter } from './credits/meter.ts';
import { reconcileDaily } from './credits/reconcile.ts';
import { summarize } from './credits/summary.ts';
import { type Following, startFollowing } from './following/following.ts';
import type { Endpoint } from './gateway/endpoint.ts';
import { Gateway } from './gateway/gateway.ts';
import type { ObserverMetrics } from './metrics.ts';
import { AnswerCache } from './queries/answer-cache.ts';
import { CoinNotes } from './queries/coin-notes.ts';
import { queriesThrough } from './queries/queries.ts';
import { answerQuestions } from './questions.ts';
import { answerSamples } from './sampling/answer-samples.ts';
import type { Settings } from './settings.ts';
import { steadyClock } from './steady-clock.ts';
import { storedOn } from './stored/former-actions.ts';
import { chooseStream } from './stream/endpoint.ts';
import { StreamListener } from './stream/listener.ts';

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
  const steady = steadyClock(clock);
  let following: Following | undefined;
  let stream: StreamListener | undefined;

  const meter = await CreditMeter.open(bus, clock, settings);
  const wallets = (): number => following?.watchlist.size ?? 0;
  const budget = new Budget({ meter, settings, wallets, price: endpoint.creditsPerRequest, clock: steady });
  const { charge } = budget;
  const gateway = new Gateway({
    endpoint,
    settings,
    charge,
    clock: steady,
    onRequest: metrics.onRequest,
    signal: lease,
  });
  const cache = new AnswerCache(context.dataDir, clock);
  const queries = queriesThrough(gateway, cache, storedOn(context, lease));
  const coins = new CoinNotes(bus, gateway, cache);
  try {
    // A wrong key or network should show at once, not when the first wallet is watched. The note reports it.
    gateway.connect().catch(() => {});
    reconcileDaily(context, { gateway, meter, budget }, lease);
    const allowances = await startAllowances(context, gateway, lease);
    following = await startFollowing(
      {
        ...context,
        steady,
        settings,
        source: queries.listings,
        allowances,
        budget,
        onActed: (wallet, checkpoint) => stream?.audit.found(wallet, checkpoint),
        onUnwatched: (wallet) => cache.forget(wallet),
        onDecision(decision) {
          metrics.onDecision();
          coins.notice(decision);
        },
      },
      lease,
    );
    const { watchlist, schedule, seals, subscriber, ended } = following;
    stream = new StreamListener({
      ...context,
      clock: steady,
      settings,
      subscriber,
      charge,
      endpoint: chooseStream(endpoint, settings),
    });
    const listening = stream.run(lease);
    answerQuestions(
      { bus, clock, steady, settings, budget, queries, watchlist, schedule, coins, allowances },
      lease,
    );
    answerSamples(bus, queries, settings, lease);

    const summary = (): Credits =>
      summarize(meter.spending, settings, {
        budget,
        wallets: watchlist.size,
        idleDelayMs: schedule.idleDelayMs(),
        pollDelayMs: schedule.noticeDelayMs(watchlist.size),
        stream: stream?.status,
        problem: budget.problem ?? gateway.problem ?? clockProblem(gateway.head, clock.now()),
      });
    const writeCreditsNote = creditsNoteWriter({ ...context, clock: steady }, summary);
    bus.every('credits note', CREDITS_NOTE_MS, writeCreditsNote, lease);
    metrics.snapshot = () => ({
      credits: summary(),
      wallets: { ...watchlist.countByPhase(), stalled: seals.stalled },
    });

    await Promise.all([ended, listening]);
    // A lease that was lost, rather than given up, has a new holder who counts from here on.
    if (bus.signal.aborted) await Promise.all([meter.close(), writeCreditsNote()]);
  } finally {
    metrics.snapshot = undefined;
    cache.close();
  }
}
