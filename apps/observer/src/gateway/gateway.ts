import { networkOf } from '@shadowright/core';
import { type Clock, systemClock } from '@shadowright/shared';
import PQueue from 'p-queue';
import pRetry from 'p-retry';
import { z } from 'zod';
import type { Settings } from '../settings.ts';
import type { Endpoint } from './endpoint.ts';
import { type Charge, type Errand, PURPOSES, type Purpose } from './errand.ts';
import { GatewayError, OutageError, QueryError, RefusedError, TooLargeError } from './errors.ts';
import { exchange } from './exchange.ts';
import {
  compact,
  HEAD,
  type Head,
  headSchema,
  type Operation,
  requestBody,
  type Variables,
} from './operation.ts';
import { orThrow, partOf, type Reply } from './reply.ts';

/** Requests are spaced a tenth wider than the limit, since the network may bunch them. */
const SECOND_MS = 1100;
const MAX_OPEN_REQUESTS = 128;

/** The listing is there to draw the error that names the history floor. */
const HELLO = compact(`query Hello($filter: TransactionFilter!) {
  chainIdentifier ${HEAD} transactions(first: 1, filter: $filter) { pageInfo { hasNextPage } }
}`);

export const OUTCOMES = ['ok', 'partial', 'failed', 'throttled', 'unreachable', 'refused'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface GatewayOptions {
  endpoint: Endpoint;
  settings: Settings;
  /** Ends every request, waiting or under way. */
  signal: AbortSignal;
  clock?: Clock;
  charge?: Charge;
  onRequest?: (purpose: Purpose, outcome: Outcome, seconds: number) => void;
}

/**
 * The one way to the chain. It keeps the rate limit, has each attempt paid for, retries what may pass,
 * stops for good on a refusal, and asks nothing of an endpoint until it has proved to be the right network.
 *
 * @example gateway.query(EVENTS, () => ({ filter: { type, afterCheckpoint: gateway.bound() } }), { purpose: 'scout' })
 */
export class Gateway {
  readonly endpoint: Endpoint;
  /** Zero on an endpoint that does not charge. */
  readonly creditsPerRequest: number;
  readonly #options: GatewayOptions;
  readonly #clock: Clock;
  readonly #queue: PQueue;
  #floor: number | null;
  #greeting: Promise<Head> | undefined;
  #refusal: { error: RefusedError; until: number } | undefined;
  #outage: OutageError | undefined;
  #resume: NodeJS.Timeout | undefined;

  constructor(options: GatewayOptions) {
    const { endpoint, settings, clock = systemClock } = options;
    const intervalCap = Math.ceil(settings.TATUM_REQUESTS_PER_SECOND / 20);
    const interval = (SECOND_MS * intervalCap) / settings.TATUM_REQUESTS_PER_SECOND;
    this.#queue = new PQueue({ intervalCap, interval, strict: true, concurrency: MAX_OPEN_REQUESTS });
    this.#options = options;
    this.#clock = clock;
    this.#floor = endpoint.floor;
    this.endpoint = endpoint;
    this.creditsPerRequest = endpoint.creditsPerRequest;
    options.signal.addEventListener('abort', () => clearTimeout(this.#resume));
  }

  /** The checkpoint that the gateway's history starts after, if it keeps nothing older. */
  get floor(): number | null {
    return this.#floor;
  }

  /** Why no request gets through at present. */
  get problem(): GatewayError | undefined {
    return this.#standingRefusal() ?? this.#outage;
  }

  /** The `afterCheckpoint` that every listing needs: the caller's own, unless the floor is higher. */
  bound(after: number | null = null): number | undefined {
    const bound = Math.max(after ?? -1, this.#floor ?? -1);
    return bound < 0 ? undefined : bound;
  }

  /** Checks the network and learns the floor, once. Gives the head as it was then. */
  greet(): Promise<Head> {
    this.#greeting ??= this.#sayHello().catch((error) => {
      this.#greeting = undefined;
      throw error;
    });
    return this.#greeting;
  }

  /** A whole answer, or a `GatewayError`. */
  async query<T>({ text, schema }: Operation<T>, variables: Variables, errand: Errand): Promise<T> {
    await this.greet();
    const reply = await this.#persist(text, variables, errand, (reply) => reply.faults[0]?.error);
    return orThrow(partOf(reply, [], schema));
  }

  /** For a batch, where one part may fail and the others still count. Read it with `partOf`. */
  async queryParts(text: string, variables: Variables, errand: Errand): Promise<Reply> {
    await this.greet();
    return this.#persist(text, variables, errand, ({ data, faults }) => {
      const spoilsAll = faults.find(({ path, error }) => path.length === 0 || error instanceof TooLargeError);
      const flaw = (data ? spoilsAll : faults[0])?.error;
      // A batch that the server broke down on as a whole says nothing about any wallet in it.
      return flaw?.retryable ? new OutageError(`${this.endpoint.host} is failing: ${flaw.message}`) : flaw;
    });
  }

  async #sayHello(): Promise<Head> {
    const { host, network } = this.endpoint;
    const filter = { sentAddress: '0x2', afterCheckpoint: this.bound() };
    const identify = (reply: Reply) => partOf(reply, ['chainIdentifier'], z.string());
    const flawOf = (reply: Reply): GatewayError | undefined =>
      [identify(reply), partOf(reply, ['checkpoint'], headSchema)].find((part) => part instanceof Error);
    const reply = await this.#persist(HELLO, { filter }, { purpose: 'hello' }, flawOf, false).catch(
      (error) => {
        if (error instanceof QueryError)
          this.#outage = new OutageError(`${host} cannot be used: ${error.message}`);
        throw error;
      },
    );
    const served = networkOf(orThrow(identify(reply)));
    if (served === network) return orThrow(partOf(reply, ['checkpoint'], headSchema));
    const chain = served === 'sandbox' ? 'neither mainnet nor testnet' : served;
    const advice = `Set SUI_NETWORK=${served}, or point SUI_GRAPHQL_URL at ${network}.`;
    throw this.#refuse(
      new RefusedError('network', `${host} serves ${chain}, but SUI_NETWORK is ${network}. ${advice}`),
    );
  }

  async #persist(
    text: string,
    variables: Variables,
    errand: Errand,
    flawOf: (reply: Reply) => GatewayError | undefined,
    needsHistory = true,
  ): Promise<Reply> {
    const signal = errand.signal
      ? AbortSignal.any([this.#options.signal, errand.signal])
      : this.#options.signal;
    const { priority, retries } = PURPOSES[errand.purpose];
    const attempt = async (): Promise<Reply> => {
      this.#throwIfRefused();
      requestBody(text, variables);
      const reply = await this.#queue.add(() => this.#send(text, variables, errand, signal), {
        priority,
        signal,
      });
      const belowFloor = reply.faults.find(({ floor }) => floor !== undefined);
      if (belowFloor?.floor !== undefined) this.#floor = Math.max(this.#floor ?? 0, belowFloor.floor);
      const flaw = flawOf(reply);
      if (belowFloor && needsHistory) throw new QueryError(belowFloor.error.message, 'INTERNAL_SERVER_ERROR');
      if (flaw) throw flaw;
      return reply;
    };
    try {
      const shouldRetry = ({ error }: { error: Error }): boolean =>
        error instanceof GatewayError && error.retryable;
      return await pRetry(attempt, { retries, minTimeout: 100, randomize: true, shouldRetry, signal });
    } catch (error) {
      if (error instanceof OutageError) this.#outage = error;
      throw error;
    }
  }

  async #send(text: string, variables: Variables, errand: Errand, signal: AbortSignal): Promise<Reply> {
    this.#throwIfRefused();
    await errand.beforeSend?.(this.creditsPerRequest);
    await this.#options.charge?.(errand);
    const startedAt = performance.now();
    const report = (outcome: Outcome): void =>
      this.#options.onRequest?.(errand.purpose, outcome, (performance.now() - startedAt) / 1000);
    try {
      const reply = await exchange(this.endpoint, requestBody(text, variables), signal);
      if (reply.data) this.#outage = undefined;
      report(reply.faults.length === 0 ? 'ok' : reply.data ? 'partial' : 'failed');
      return reply;
    } catch (error) {
      if (!signal.aborted) report(this.#heed(error));
      throw error;
    }
  }

  #heed(error: unknown): Outcome {
    if (error instanceof RefusedError) {
      this.#refuse(error);
      return 'refused';
    }
    if (!(error instanceof OutageError)) return 'failed';
    if (error.retryAfterMs <= 0) return 'unreachable';
    // The limit is the key's, so every request waits, not only this one.
    this.#queue.pause();
    clearTimeout(this.#resume);
    this.#resume = setTimeout(() => this.#queue.start(), error.retryAfterMs);
    return 'throttled';
  }

  #refuse(error: RefusedError): RefusedError {
    this.#refusal = { error, until: this.#clock.now() + error.lastsMs };
    return error;
  }

  #standingRefusal(): RefusedError | undefined {
    return this.#refusal && this.#clock.now() < this.#refusal.until ? this.#refusal.error : undefined;
  }

  #throwIfRefused(): void {
    const refusal = this.#standingRefusal();
    if (refusal) throw refusal;
  }
}
