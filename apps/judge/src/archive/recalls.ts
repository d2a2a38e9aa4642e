import { setTimeout as sleep } from 'node:timers/promises';
import { UnavailableError } from '@shadowright/bus';
import { IntegrityError, messageOf } from '@shadowright/core';
import {
  type RecallResult,
  RelayerClient,
  recallAfresh,
  verifiedRecall,
  wholeHistory,
} from '@shadowright/memory';
import { recallPage, restoreProgress } from '@shadowright/shared';
import { LRUCache } from 'lru-cache';
import type { Archive } from './archive.ts';

/** Well under NATS's 1 MB a message. */
const PAGE_BYTES = 600_000;
/** An asker hears this often that its recall is still running. */
const HOLD_MS = 1000;
/** A recall that nobody has asked about for this long is dropped. */
const KEEP_MS = 15_000;

interface Run {
  running: boolean;
  done: number;
  total: number;
  result: Promise<{ texts: string[]; points: number }>;
  dropped: AbortController;
}

/** Answers other services' verified recalls. Those who ask for the same wallet at the same time share one. */
export function answerRecalls(archive: Archive): void {
  const { bus, lease } = archive;
  const runs = new LRUCache<string, Run>({
    max: 256,
    ttl: KEEP_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: ({ dropped }) => dropped.abort(),
  });

  bus.answer(
    recallPage,
    async ({ wallet, purpose, after }) => {
      const key = `${purpose}.${wallet}`;
      if (after === null && !runs.peek(key)?.running) runs.set(key, startRun(archive, wallet, purpose));
      const run = runs.get(key);
      if (!run) throw new UnavailableError('The recall was interrupted. Try again.');
      try {
        const result = await Promise.race([run.result, sleep(HOLD_MS, undefined, { ref: false })]);
        if (!result) return { state: 'running' as const };
        const { texts, points } = result;
        return { state: 'done' as const, texts: pageOf(texts, after ?? 0), total: texts.length, points };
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
      const { running = false, done = 0, total = 0 } = runs.peek(`restore.${wallet}`) ?? {};
      return { running, done, total };
    },
    lease,
  );
}

function startRun(archive: Archive, wallet: string, purpose: 'restore' | 'load'): Run {
  const { relayer, listing, store, lease, recallTimeout } = archive;
  const holdings = store.find(wallet);
  const dropped = new AbortController();
  const progress = { running: true, done: 0, total: holdings?.landed ?? 0 };

  const recall = async (): Promise<RecallResult & { points: number }> => {
    const signal = AbortSignal.any([lease, dropped.signal]);
    if (purpose === 'restore') {
      const onProgress = (done: number, total: number): void => void Object.assign(progress, { done, total });
      return recallAfresh(relayer, wallet, { through: holdings?.landed, signal, onProgress });
    }
    if (!listing.isRead) throw new UnavailableError("The relayer's listing has not been read yet.");
    return recallTimeout.within(signal, async (deadline) => {
      const client = new RelayerClient(relayer, 'load', deadline);
      const result = await verifiedRecall(client, listing.namespacesOf(wallet), {
        through: holdings?.confirmed() ?? 0,
      });
      return { ...result, points: client.points };
    });
  };
  const result = recall()
    .then((result) => {
      rewrite(archive, wallet, result.absent);
      return { texts: wholeHistory(result).map(({ text }) => text), points: result.points };
    })
    .finally(() => Object.assign(progress, { running: false }));
  return Object.assign(progress, { result, dropped });
}

/** The bus still has what Walrus has lost. */
function rewrite({ store, settings }: Archive, wallet: string, absent: readonly number[]): void {
  const holdings = store.find(wallet);
  if (!holdings || absent.length === 0 || !settings.renews) return;
  holdings.review((copy) => (absent.some((seq) => copy.from <= seq && seq <= copy.to) ? undefined : copy));
  store.touch(holdings);
}

function pageOf(texts: readonly string[], after: number): string[] {
  let bytes = 0;
  const overflows = (text: string, index: number): boolean => {
    bytes += Buffer.byteLength(text);
    return index > 0 && bytes > PAGE_BYTES;
  };
  const rest = texts.slice(after);
  const end = rest.findIndex(overflows);
  return end === -1 ? rest : rest.slice(0, end);
}
