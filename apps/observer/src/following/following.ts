import type { Decision } from '@shadowright/core';
import type { Clock, ServiceContext } from '@shadowright/shared';
import { batching } from '../batching.ts';
import type { Budget } from '../credits/budget.ts';
import type { Settings } from '../settings.ts';
import {
  type FollowedAllowances,
  type Listing,
  MAX_POLL_SIZE,
  type Since,
  type Source,
  type StreamSubscriber,
} from '../source/source.ts';
import type { PollSchedule } from './poll-schedule.ts';
import { Poller } from './poller.ts';
import type { Position } from './position.ts';
import { Reader } from './reader.ts';
import { SealWatch } from './seal-watch.ts';
import { Watchlist } from './watchlist.ts';

const GATHER_MS = 50;

export interface FollowingOptions extends Pick<ServiceContext, 'bus' | 'clock' | 'log'> {
  /** For waits. It must never go back. */
  steady: Clock;
  settings: Settings;
  source: Source;
  allowances: FollowedAllowances;
  budget: Budget;
  onDecision(decision: Decision): void;
  /** A poll of a live wallet has found a decision in this checkpoint. */
  onActed(wallet: string, checkpoint: number): void;
  onUnwatched(wallet: string): void;
}

export interface Following {
  watchlist: Watchlist;
  schedule: Pick<PollSchedule<Position>, 'idleDelayMs' | 'noticeDelayMs'>;
  seals: SealWatch;
  /** For a stream to say who has acted. */
  subscriber: StreamSubscriber;
  /** Resolves after `signal`, once nothing is under way. */
  ended: Promise<void>;
}

/** Follows every watched wallet until `signal`. */
export async function startFollowing(options: FollowingOptions, signal: AbortSignal): Promise<Following> {
  const { bus, settings, source, allowances } = options;
  const seals = new SealWatch(bus);
  const poller: Poller<Position> = new Poller({
    ...options,
    clock: options.steady,
    wallets: () => watchlist.size,
    onPolled: (position, listing) => watchlist.follow(position, listing),
  });
  const { schedule } = poller;
  const watchlist: Watchlist = new Watchlist({
    ...options,
    schedule,
    seals,
    reader: new Reader({ source, seals, replayingWallets: settings.BACKFILL_WALLETS }),
    firstPoll: batching<Since, Listing>(MAX_POLL_SIZE, GATHER_MS, (wallets) =>
      source.poll(wallets, { purpose: 'backfill' }),
    ),
  });
  const subscriber: StreamSubscriber = {
    needsObjects: () => !allowances.isEmpty(),
    onStart: () => schedule.startStreaming(),
    onStop: () => schedule.stopStreaming(),
    onCheckpoint({ checkpoint, senders, objects }) {
      const named = [...senders, ...objects.flatMap((id) => allowances.funderOf(id) ?? [])];
      const positions = named.flatMap((wallet) => watchlist.positionOf(wallet) ?? []);
      for (const position of positions) schedule.prompt(position, checkpoint);
      return positions.map(({ wallet }) => wallet);
    },
  };

  await seals.start(signal);
  const ended = poller.run(signal).then(() => watchlist.stop());
  await watchlist.start(signal);
  return { watchlist, schedule, seals, subscriber, ended };
}
