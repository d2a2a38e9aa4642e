import { UnavailableError } from '@shadowright/bus';
import { InputError, SUI, sha256 } from '@shadowright/core';
import { coins, lookUpCoin } from '@shadowright/shared';
import { type FindCoin, knownCoin } from '@shadowright/sui';
import pRetry from 'p-retry';
import type { Needs } from '../parts.ts';

/** Each look-up costs credits. */
const MAX_LOOK_UPS = 50;

/**
 * Finds the coins of one policy: in the table, among those seen before, or else on chain.
 * `retryForMs` is how long to go on trying while the observer does not answer.
 */
export function coinFinder({ bus, network }: Needs<'bus' | 'network'>, retryForMs = 0): FindCoin {
  let lookUps = 0;
  return async (type) => {
    // The table holds mainnet's types, which the sandbox shares.
    const listed = network !== 'testnet' || type === SUI ? knownCoin(type) : undefined;
    const known = listed ?? (await bus.get(coins, sha256(type)));
    if (known) return known;
    if (++lookUps > MAX_LOOK_UPS)
      throw new InputError(`more than ${MAX_LOOK_UPS} coins are new to this instance`);
    const retrying = {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 100,
      maxTimeout: 1000,
      maxRetryTime: retryForMs,
    };
    const { coin } = await pRetry(() => bus.ask(lookUpCoin, { type }), retrying).catch((cause) => {
      throw new UnavailableError(`The chain could not be asked about ${type}. ${cause.message}`, { cause });
    });
    return coin ?? undefined;
  };
}
