import type { Decision } from '@shadowright/core';
import type { ServiceContext } from '@shadowright/shared';
import PQueue from 'p-queue';
import { batching } from '../batching.ts';
import type { Budget } from '../credits/budget.ts';
import type { Settings } from '../settings.ts';
import { type Listing, MAX_POLL_SIZE, type Since, type Source } from '../source/source.ts';
import { Poller } from './poller.ts';
import { Reader } from './reader.ts';
import { SealWatch } from './seal-watch.ts';
import { Watchlist } from './watchlist.ts';

const RESUMING_AT_ONCE = 100;
const GATHER_MS = 50;
const MAX_OPEN_POLLS = 16;

export interface FollowingOptions extends Pick<ServiceContext, 'bus' | 'clock' | 'log'> {
  settings: Settings;
  source: Source;
  budget: Budget;
  onDecision(decision: Decision): void;
}

export interface Following {
  watchlist: Watchlist;
  seals: SealWatch;
  /** Resolves after `signal`, once nothing is under way. */
  ended: Promise<void>;
}

/** Follows every watched wallet until `signal`. */
export async function startFollowing(options: FollowingOptions, signal: AbortSignal): Promise<Following> {
  const { bus, clock, settings, budget, source } = options;
  const seals = new SealWatch(bus);
  const resuming = new PQueue({ concurrency: RESUMING_AT_ONCE });
  const poller = new Poller({
    source,
    budget,
    clock,
    idleDelayMs: () => budget.idleDelayMs(watchlist.size),
    maxOpenRequests: Math.min(Math.ceil(settings.TATUM_REQUESTS_PER_SECOND / 2), MAX_OPEN_POLLS),
  });
  const watchlist: Watchlist = new Watchlist({
    ...options,
    poller,
    reader: new Reader({ source, seals, replayingWallets: settings.BACKFILL_WALLETS }),
    admit: (task) => resuming.add(task),
    firstPoll: batching<Since, Listing>(MAX_POLL_SIZE, GATHER_MS, (wallets) =>
      source.poll(wallets, { purpose: 'backfill' }),
    ),
  });

  await seals.start(signal);
  const ended = poller.run(signal).then(() => watchlist.stop());
  await watchlist.start(signal);
  return { watchlist, seals, ended };
}
