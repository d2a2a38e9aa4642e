import { networkOf } from '@shadowright/core';
import { type Clock, systemClock } from '@shadowright/shared';
import PQueue from 'p-queue';
import pRetry from 'p-retry';
import { z } from 'zod';
import type { Settings } from '../settings.ts';
import {
  GatewayError,
  OutageError,
  orThrow,
  QueryError,
  RefusedError,
  TimeoutError,
  TooLargeError,
  TooSlowError,
} from '../source/errors.ts';
import { type Charge, PURPOSES, type Purpose, type RequestContext } from '../source/purposes.ts';
import type { Head } from '../source/source.ts';
import type { Endpoint } from './endpoint.ts';
import { get, post } from './http.ts';
import { compact, HEAD, headSchema, type Operation, requestBody, type Variables } from './operation.ts';
import { partOf, type Reply } from './reply.ts';

/** Requests are spaced a tenth wider than the limit, since the network may bunch them. */
const SECOND_MS = 1100;
const MAX_OPEN_REQUESTS = 128;
const ACCOUNT_PRICE = 1;

/** On a gateway with a history floor, the listing fails with an error that names it. */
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
  #connection: Promise<Head> | undefined;
  #refusal: { error: RefusedError; until: number } | undefined;
  #outage: OutageError | undefined;
  #head: (Head & { askedAt: number }) | undefined;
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

  /** The latest checkpoint in the last answer that told of one, and when that was asked for. */
  get head(): (Head & { askedAt: number }) | undefined {
    return this.#head;
  }

  /** Why no request gets through at present. */
  get problem(): GatewayError | undefined {
    return this.#currentRefusal() ?? this.#outage;
  }

  /** The `afterCheckpoint` that every listing needs: the caller's own, unless the floor is higher. */
  bound(after: number | null = null): number | undefined {
    const bound = Math.max(after ?? -1, this.#floor ?? -1);
    return bound < 0 ? undefined : bound;
  }

  /** Checks the network and learns the floor, once. Gives the head as it was then. */
  connect(): Promise<Head> {
    this.#connection ??= this.#checkNetwork().catch((error) => {
      this.#connection = undefined;
      throw error;
    });
    return this.#connection;
  }

  /** A whole answer, or a `GatewayError`. */
  async query<T>({ text, schema }: Operation<T>, variables: Variables, context: RequestContext): Promise<T> {
    await this.connect();
    const reply = await this.#sendWithRetries(text, variables, context, (reply) => reply.faults[0]?.error);
    return orThrow(partOf(reply, [], schema));
  }

  /** For a batch, where one part may fail and the others still count. Read it with `partOf`. */
  async queryParts(text: string, variables: Variables, context: RequestContext): Promise<Reply> {
    await this.connect();
    return this.#sendWithRetries(text, variables, context, ({ data, faults }) => {
      const fatal = faults.find(({ path, error }) => path.length === 0 || error instanceof TooLargeError);
      const failure = (data ? fatal : faults[0])?.error;
      // A batch that the server broke down on as a whole says nothing about any wallet in it.
      return failure?.retryable
        ? new OutageError(`${this.endpoint.host} is failing: ${failure.message}`)
        : failure;
    });
  }

  /** Asks Tatum's own API about the key's account, within the same rate limit. */
  async account<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    const { signal, charge } = this.#options;
    await this.connect();
    const ask = async (): Promise<T> => {
      // This is how spending is learnt of, so it goes ahead even when the budget has run out.
      await charge?.({ purpose: 'account' }, ACCOUNT_PRICE).catch(() => {});
      return get(this.endpoint, path, schema, signal);
    };
    return this.#queue.add(ask, { priority: PURPOSES.account.priority, signal });
  }

  async #checkNetwork(): Promise<Head> {
    const { host, network } = this.endpoint;
    const filter = { sentAddress: '0x2', afterCheckpoint: this.bound() };
    const identify = (reply: Reply) => partOf(reply, ['chainIdentifier'], z.string());
    const errorIn = (reply: Reply): GatewayError | undefined =>
      [identify(reply), partOf(reply, ['checkpoint'], headSchema)].find((part) => part instanceof Error);
    const reply = await this.#sendWithRetries(HELLO, { filter }, { purpose: 'hello' }, errorIn, false).catch(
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

  async #sendWithRetries(
    text: string,
    variables: Variables,
    context: RequestContext,
    errorIn: (reply: Reply) => GatewayError | undefined,
    needsHistory = true,
  ): Promise<Reply> {
    const signal = context.signal
      ? AbortSignal.any([this.#options.signal, context.signal])
      : this.#options.signal;
    const { priority, retries } = PURPOSES[context.purpose];
    const attempt = async (): Promise<Reply> => {
      this.#throwIfRefused();
      requestBody(text, variables);
      const reply = await this.#queue.add(() => this.#send(text, variables, context, signal), {
        priority,
        signal,
      });
      const belowFloor = reply.faults.find(({ floor }) => floor !== undefined);
      if (belowFloor?.floor !== undefined) this.#floor = Math.max(this.#floor ?? 0, belowFloor.floor);
      const timeout = reply.faults.find(
        ({ error }) => error instanceof QueryError && error.code === 'REQUEST_TIMEOUT',
      );
      if (timeout && context.isDivisible) throw new TooSlowError(timeout.error.message);
      const failure = errorIn(reply);
      if (belowFloor && needsHistory) throw new QueryError(belowFloor.error.message, 'INTERNAL_SERVER_ERROR');
      if (failure) throw failure;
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

  async #send(
    text: string,
    variables: Variables,
    context: RequestContext,
    signal: AbortSignal,
  ): Promise<Reply> {
    this.#throwIfRefused();
    await context.beforeSend?.(this.creditsPerRequest);
    await this.#options.charge?.(context);
    const askedAt = this.#clock.now();
    const startedAt = performance.now();
    const report = (outcome: Outcome): void =>
      this.#options.onRequest?.(context.purpose, outcome, (performance.now() - startedAt) / 1000);
    try {
      const reply = await post(this.endpoint, requestBody(text, variables), signal);
      if (reply.data) this.#outage = undefined;
      const head = headSchema.safeParse(reply.data?.checkpoint).data;
      if (head) this.#head = { ...head, askedAt };
      report(reply.faults.length === 0 ? 'ok' : reply.data ? 'partial' : 'failed');
      return reply;
    } catch (error) {
      if (!signal.aborted) report(this.#recordFailure(error));
      throw error instanceof TimeoutError && context.isDivisible ? new TooSlowError(error.message) : error;
    }
  }

  #recordFailure(error: unknown): Outcome {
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

  #currentRefusal(): RefusedError | undefined {
    return this.#refusal && this.#clock.now() < this.#refusal.until ? this.#refusal.error : undefined;
  }

  #throwIfRefused(): void {
    const refusal = this.#currentRefusal();
    if (refusal) throw refusal;
  }
}
