import { DAY } from '@shadowright/core';

/** A request that got no usable answer. Its message never holds the key. */
export class GatewayError extends Error {
  override name = 'GatewayError';
  readonly retryable: boolean = false;
}

/** The gateway could not be reached, broke down or asked us to slow down. */
export class OutageError extends GatewayError {
  override name = 'OutageError';
  override readonly retryable = true;
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs = 0) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

/** No answer came in time. */
export class TimeoutError extends OutageError {
  override name = 'TimeoutError';
}

/** Calling again is pointless until someone changes a setting or buys credits. */
export class RefusedError extends GatewayError {
  override name = 'RefusedError';
  readonly about: 'key' | 'credits' | 'network';
  /** Credits can come back while we run. A key or a network changes only with a restart. */
  readonly lastsMs: number;

  constructor(about: RefusedError['about'], message: string) {
    super(message);
    this.about = about;
    this.lastsMs = about === 'credits' ? DAY : Number.POSITIVE_INFINITY;
  }
}

/** The server understood the request and failed it, in whole or in part. */
export class QueryError extends GatewayError {
  override name = 'QueryError';
  override readonly retryable: boolean;
  readonly code: string | undefined;

  constructor(message: string, code?: string) {
    super(message);
    this.code = code;
    this.retryable = code === 'INTERNAL_SERVER_ERROR' || code === 'REQUEST_TIMEOUT';
  }
}

/** One request asked for too much. A smaller batch will do. */
export class TooLargeError extends GatewayError {
  override name = 'TooLargeError';
}

/** A request that could be divided timed out, perhaps for its weight. */
export class TooSlowError extends TooLargeError {
  override name = 'TooSlowError';
}

/** Our own budget forbids the request, so it was not sent. */
export class OverBudgetError extends GatewayError {
  override name = 'OverBudgetError';
}

/** Batches give an error in place of each result that failed. */
export function orThrow<T>(result: T): Exclude<T, Error> {
  if (result instanceof Error) throw result;
  return result as Exclude<T, Error>;
}
