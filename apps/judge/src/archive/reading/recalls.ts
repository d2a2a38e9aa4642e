import { setTimeout as sleep } from 'node:timers/promises';
import { UnavailableError } from '@shadowright/bus';
import { IntegrityError, messageOf } from '@shadowright/core';
import {
  type PackedHistory,
  type RecallResult,
  RelayerClient,
  recallAfresh,
  verifiedRecall,
  wholeHistory,
} from '@shadowright/memory';
import { type ControlsCopy, type Copy, recallPage, restoreProgress } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';
import type { Archive } from '../archive.ts';
import { RecallTimeout } from './recall-timeout.ts';

/** An asker hears this often that its recall is still running. */
const HOLD_MS = 1000;
/** A recall that nobody has asked about for this long is dropped. */
const KEEP_MS = 15_000;
/** A longer history takes more recalls than a prediction may spend in a minute. */
const MAX_LOADED = 1200;

interface Run {
  running: boolean;
  done: number;
  total: number;
  result: Promise<{ history: PackedHistory; points: number }>;
  dropped: AbortController;
}

/** Answers other services' verified recalls. Those who ask for the same wallet at the same time share one. */
export function answerRecalls(archive: Archive): void {
  const { bus, lease, clock, settings } = archive;
  const timeout = new RecallTimeout(clock, settings.recallWaitMs);
  const runs = new LRUCache<string, Run>({
    max: 256,
    ttl: KEEP_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: ({ dropped }) => dropped.abort(),
  });
  archive.forgotten.dropFrom(runs, lease);

  bus.answer(
    recallPage,
    async ({ wallet, purpose, page }) => {
      const key = `${wallet}.${purpose}`;
      if (page === null && !runs.peek(key)?.running)
        runs.set(key, startRun(archive, timeout, wallet, purpose));
      const run = runs.get(key);
      if (!run) throw new UnavailableError('The recall was interrupted. Try again.');
      try {
        const result = await Promise.race([run.result, sleep(HOLD_MS, undefined, { ref: false })]);
        if (!result) return { state: 'running' as const };
        const { history, points } = result;
        return { state: 'done' as const, texts: history.textsOn(page ?? 0), pages: history.pages, points };
      } catch (error) {
        if (!(error instanceof IntegrityError)) throw error;
        return { state: 'incomplete' as const, problem: messageOf(error) };
      }
    },
    lease,
  );

  bus.answer(
    restoreProgress,
    async ({ wallet }) => {
      const { running = false, done = 0, total = 0 } = runs.peek(`${wallet}.restore`) ?? {};
      return { running, done, total };
    },
    lease,
  );
}

function startRun(
  archive: Archive,
  timeout: RecallTimeout,
  wallet: string,
  purpose: 'restore' | 'load',
): Run {
  const { relayer, listing, store, lease } = archive;
  const holdings = store.find(wallet);
  const dropped = new AbortController();
  const progress = { running: true, done: 0, total: holdings?.landed ?? 0 };

  const recall = async (): Promise<RecallResult & { points: number }> => {
    const signal = AbortSignal.any([lease, dropped.signal]);
    if (purpose === 'restore') {
      const onProgress = (done: number, total: number): void => void Object.assign(progress, { done, total });
      return recallAfresh(relayer, wallet, { through: holdings?.landed, signal, onProgress });
    }
    const through = holdings?.confirmed() ?? 0;
    if (!listing.isRead) throw new UnavailableError("The relayer's listing has not been read yet.");
    if (through > MAX_LOADED) throw new UnavailableError('The history is too long to wait for.');
    return timeout.within(signal, async (deadline) => {
      const client = new RelayerClient(relayer, 'load', deadline);
      const result = await verifiedRecall(client, listing.namespacesOf(wallet), {
        through,
        withoutControls: true,
      });
      return { ...result, points: client.points };
    });
  };
  const result = recall()
    .then((recalled) => {
      rewriteLost(archive, wallet, recalled);
      return { history: wholeHistory(recalled), points: recalled.points };
    })
    .finally(() => Object.assign(progress, { running: false }));
  return Object.assign(progress, { result, dropped });
}

/** The bus still has what Walrus has lost. */
function rewriteLost(
  { store, settings }: Archive,
  wallet: string,
  { absent, areControlsLost }: RecallResult,
): void {
  const holdings = store.find(wallet);
  if (!holdings || !(absent.length > 0 || areControlsLost) || !settings.renews) return;
  const isLost = (copy: Copy | ControlsCopy): boolean =>
    'hash' in copy ? areControlsLost : absent.some((seq) => copy.from <= seq && seq <= copy.to);
  holdings.review((copy) => (isLost(copy) ? undefined : copy));
  store.touch(holdings);
}
