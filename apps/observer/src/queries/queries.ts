import type { Gateway } from '../gateway/gateway.ts';
import type { AnswerCache } from './answer-cache.ts';
import { Listings } from './listings.ts';
import { Packages } from './packages.ts';
import { Transactions } from './transactions.ts';

/** Everything that can be asked of the chain through one gateway. */
export interface Queries {
  gateway: Gateway;
  cache: AnswerCache;
  listings: Listings;
  packages: Packages;
  transactions: Transactions;
}

export function queriesThrough(gateway: Gateway, cache: AnswerCache): Queries {
  const packages = new Packages(gateway, cache);
  const transactions = new Transactions(gateway, packages);
  return {
    gateway,
    cache,
    packages,
    listings: new Listings(gateway, transactions),
    transactions,
  };
}
