import type { Gateway } from '../gateway/gateway.ts';
import type { WasStored } from '../stored/former-actions.ts';
import type { AnswerCache } from './answer-cache.ts';
import { Classifier } from './classifier.ts';
import { Listings } from './listings.ts';
import { Packages } from './packages.ts';
import { Transactions } from './transactions.ts';

/** Everything that can be asked of the chain through one gateway. */
export interface Queries {
  gateway: Gateway;
  cache: AnswerCache;
  listings: Listings;
  classifier: Classifier;
  transactions: Transactions;
}

export function queriesThrough(gateway: Gateway, cache: AnswerCache, wasStored?: WasStored): Queries {
  const classifier = new Classifier(new Packages(gateway, cache), wasStored);
  const transactions = new Transactions(gateway, classifier);
  return {
    gateway,
    cache,
    classifier,
    listings: new Listings(gateway, transactions),
    transactions,
  };
}
