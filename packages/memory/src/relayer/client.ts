import { sha256 } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';
import pRetry from 'p-retry';
import type { WalrusSettings } from '../settings.ts';
import {
  acceptedSchema,
  forgottenSchema,
  type Hit,
  type JobStatus,
  jobsSchema,
  type MemoryList,
  memoryListSchema,
  type NamespaceList,
  namespaceListSchema,
  recallSchema,
  whoamiSchema,
} from './answers.ts';
import { Budget, type Purpose } from './budget.ts';
import { Connection, type RelayerRequest } from './connection.ts';
import { RelayerError } from './relayer-error.ts';

export const BULK = { items: 20, points: 10 };
export const MAX_HITS = 100;
/** The relayer has a language model summarise a longer text, in chunks, before it stores it. */
export const SUMMARY = { aboveBytes: 8 * 1024, chunkBytes: 64 * 1024 };

/** The outbox does its own retrying, and a prediction waits for nothing. */
const RETRIES: Record<Purpose, number> = {
  list: 1,
  write: 0,
  confirm: 1,
  forget: 0,
  load: 1,
  search: 0,
  restore: 4,
};

export interface Item {
  namespace: string;
  text: string;
}

/** What the clients of one account share. */
export interface RelayerContext {
  settings: WalrusSettings;
  clock: Clock;
  budget: Budget;
  connection: Connection;
}

export function openRelayer(
  settings: WalrusSettings,
  clock: Clock,
  budget = new Budget(settings.limits, clock),
): RelayerContext {
  return { settings, clock, budget, connection: new Connection(settings, clock) };
}

/** The relayer's routes, called for one purpose and within its share of the budget. */
export class RelayerClient {
  /** Rate-limit points spent through this client. */
  points = 0;
  readonly relayer: RelayerContext;
  readonly signal: AbortSignal;
  readonly #purpose: Purpose;

  constructor(relayer: RelayerContext, purpose: Purpose, signal: AbortSignal) {
    this.relayer = relayer;
    this.signal = signal;
    this.#purpose = purpose;
  }

  async owner(): Promise<string> {
    const { connection } = this.relayer;
    connection.owner ??= (await this.#call(1, { path: '/api/whoami', answer: whoamiSchema })).owner;
    return connection.owner;
  }

  /** Gives a job for each item. The same items under the same `attempt` give the same jobs. */
  async remember(items: readonly Item[], attempt: number): Promise<string[]> {
    const body = { items, idempotency_key: sha256(JSON.stringify([attempt, items])) };
    const answer = acceptedSchema.refine(
      ({ job_ids }) => job_ids.length === items.length,
      'expected a job for each item',
    );
    const request = { path: '/api/remember/bulk', body, withSession: true, answer };
    return (await this.#call(BULK.points, request)).job_ids;
  }

  async jobs(ids: readonly string[]): Promise<JobStatus[]> {
    const request = { path: '/api/remember/bulk/status', body: { job_ids: ids }, answer: jobsSchema };
    return (await this.#call(1, request)).results;
  }

  async recall(body: {
    namespace: string;
    query: string;
    limit: number;
    sort: 'relevance' | 'recent';
  }): Promise<Hit[]> {
    return (await this.#call(1, { path: '/api/recall', body, withSession: true, answer: recallSchema }))
      .results;
  }

  /** Removes a namespace from the index, and so from the quota. Its blobs stay on Walrus until they lapse. */
  async forget(namespace: string): Promise<void> {
    await this.#call(1, { path: '/api/forget', body: { namespace }, answer: forgottenSchema });
  }

  async listMemories(cursor?: string | null): Promise<MemoryList> {
    return this.#call(0, { path: await this.#listing('memories', cursor), answer: memoryListSchema });
  }

  async listNamespaces(cursor?: string | null): Promise<NamespaceList> {
    return this.#call(0, { path: await this.#listing('namespaces', cursor), answer: namespaceListSchema });
  }

  async #listing(kind: string, cursor: string | null | undefined): Promise<string> {
    const query = new URLSearchParams({ limit: '500', ...(cursor ? { updated_after: cursor } : {}) });
    return `/v1/owners/${encodeURIComponent(await this.owner())}/${kind}?${query}`;
  }

  #call<Answer>(points: number, request: RelayerRequest<Answer>): Promise<Answer> {
    const { budget, clock, connection } = this.relayer;
    const { signal } = this;
    const mayWait = this.#purpose !== 'load' && this.#purpose !== 'search';
    const attempt = async (): Promise<Answer> => {
      if (points > 0) {
        if (!mayWait && budget.waitMs(this.#purpose, points) > 0)
          throw new RelayerError('No rate-limit points are free.', 429);
        await budget.spend(this.#purpose, points, signal);
        this.points += points;
      }
      return connection.send(request, signal).catch((error: RelayerError) => {
        if (error.status === 429 && points > 0) budget.holdFor(error.retryAfterMs);
        throw error;
      });
    };
    return pRetry(attempt, {
      retries: RETRIES[this.#purpose],
      signal,
      minTimeout: 0,
      shouldConsumeRetry: ({ error }) => !(error instanceof RelayerError && error.status === 429),
      async shouldRetry({ error, retriesConsumed }) {
        if (!(error instanceof RelayerError && error.mayPass) || (!mayWait && error.status !== 401))
          return false;
        // The wait goes by the services' clock, which the library's own would not.
        await clock.sleep(Math.max(error.retryAfterMs, 250 * 2 ** retriesConsumed), signal);
        return true;
      },
    });
  }
}
