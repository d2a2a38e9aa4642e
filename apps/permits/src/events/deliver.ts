import { setTimeout as sleep } from 'node:timers/promises';
import { DAY } from '@shadowright/core';
import pRetry, { type Options } from 'p-retry';

const TIMEOUT_MS = 15_000;

export interface Delivery extends Pick<Options, 'retries' | 'maxTimeout'> {
  url: string;
  /** Called for each attempt, since a signature holds the time. */
  request(): Pick<RequestInit, 'headers' | 'body'>;
  /** The statuses with which the destination says that it wants no more. */
  goneAt: readonly number[];
  /** The longest `Retry-After` that is kept to. */
  longestWaitMs?: number;
  signal: AbortSignal;
  /** The message never holds the URL, which can be a secret. */
  onFailure?(message: string): void;
}

/** Posts until the destination accepts or is gone, and throws once the retries are spent. It follows no redirect. */
export function deliver(delivery: Delivery): Promise<'delivered' | 'gone'> {
  const { url, request, goneAt, longestWaitMs = DAY, signal, onFailure, ...retries } = delivery;
  let waitMs = 0;
  const attempt = async (): Promise<'delivered' | 'gone'> => {
    await sleep(Math.min(waitMs, longestWaitMs), undefined, { signal });
    waitMs = 0;
    const response = await fetch(url, {
      ...request(),
      method: 'POST',
      redirect: 'manual',
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    }).catch(() => {
      throw new Error('It could not be reached.');
    });
    await response.body?.cancel();
    if (response.ok) return 'delivered';
    if (goneAt.includes(response.status)) return 'gone';
    waitMs = retryAfterMs(response.headers.get('retry-after') ?? '');
    throw new Error(`It answered with status ${response.status}.`);
  };
  return pRetry(attempt, {
    ...retries,
    minTimeout: 250,
    randomize: true,
    signal,
    onFailedAttempt: ({ error }) => void (signal.aborted || onFailure?.(error.message)),
  });
}

/** The header gives either seconds or a date. */
function retryAfterMs(header: string): number {
  return Math.max(0, /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now() || 0);
}
