import type { Gateway } from '../gateway/gateway.ts';
import type { AnswerCache } from './answer-cache.ts';
import { Listings } from './listings.ts';
import { Packages } from './packages.ts';
import { Transactions } from './transactions.ts';

/** Everything that can be asked of the chain through one gateway. */
export interface Chain {
  gateway: Gateway;
  cache: AnswerCache;
  listings: Listings;
  packages: Packages;
  transactions: Transactions;
}

export function chainThrough(gateway: Gateway, cache: AnswerCache): Chain {
  const packages = new Packages(gateway, cache);
  return {
    gateway,
    cache,
    packages,
    listings: new Listings(gateway),
    transactions: new Transactions(gateway, packages),
  };
}
