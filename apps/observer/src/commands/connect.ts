import { InputError } from '@shadowright/core';
import { type Environment, readProcessSettings, systemClock } from '@shadowright/shared';
import { AnswerCache } from '../chain/answer-cache.ts';
import { type Chain, chainThrough } from '../chain/chain.ts';
import { chooseEndpoint } from '../gateway/endpoint.ts';
import { GatewayError } from '../gateway/errors.ts';
import { Gateway } from '../gateway/gateway.ts';
import { readObserverSettings, type Settings } from '../settings.ts';

/** The service's own client, for one command. It has no bus, so what it spends is not in the ledger. */
export async function withChain<T>(
  env: Environment,
  work: (chain: Chain, settings: Settings) => Promise<T>,
): Promise<T> {
  const settings = readObserverSettings(env);
  const endpoint = chooseEndpoint(readProcessSettings(env).SUI_NETWORK, settings);
  const done = new AbortController();
  const cache = new AnswerCache(null, systemClock);
  try {
    return await work(
      chainThrough(new Gateway({ endpoint, settings, signal: done.signal }), cache),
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
