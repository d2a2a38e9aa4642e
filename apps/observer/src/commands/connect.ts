import { InputError } from '@shadowright/core';
import { type Environment, readProcessSettings, systemClock } from '@shadowright/shared';
import { chooseEndpoint } from '../gateway/endpoint.ts';
import { Gateway, type GatewayOptions } from '../gateway/gateway.ts';
import { AnswerCache } from '../queries/answer-cache.ts';
import { type Queries, queriesThrough } from '../queries/queries.ts';
import { readObserverSettings, type Settings } from '../settings.ts';
import { GatewayError } from '../source/errors.ts';

/** The service's own client, for one command. It has no bus, so the observer learns what it spent only from Tatum's count. */
export async function withQueries<T>(
  env: Environment,
  work: (queries: Queries, settings: Settings) => Promise<T>,
  onRequest?: GatewayOptions['onRequest'],
): Promise<T> {
  const settings = readObserverSettings(env);
  const endpoint = chooseEndpoint(readProcessSettings(env).SUI_NETWORK, settings);
  const done = new AbortController();
  const cache = new AnswerCache(null, systemClock);
  try {
    return await work(
      queriesThrough(new Gateway({ endpoint, settings, onRequest, signal: done.signal }), cache),
      settings,
    );
  } finally {
    done.abort();
    cache.close();
  }
}

/** To a command, the gateway's trouble is one clear message for its user. */
export function throwAsInputError(error: unknown): never {
  throw error instanceof GatewayError ? new InputError(error.message, { cause: error }) : error;
}
