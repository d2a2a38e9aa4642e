import type { Action, CoinAmount } from '@shadowright/core';
import type { Balances } from '../classify/balances.ts';
import type { Program } from '../read/program.ts';
import type { SuiTransaction } from '../read/transaction.ts';
import type { Draft } from './draft.ts';

export interface RebuildRequest {
  wallet: string;
  action: Action;
  /** The owner's latest transaction of this action. */
  precedent: SuiTransaction;
  /** How much of `action.coin` the owner moved then. */
  amount: bigint | null;
  /** Use exactly `amount`, and never all that the wallet holds or as much as it has. */
  exact?: boolean | undefined;
  /** What a dry run of this rebuild received. Minimum outputs follow it, and until it is known, the amount. */
  output?: readonly CoinAmount[];
  /** What the step before brought in, if the owner usually passes that on. */
  proceeds: CoinAmount | null;
  /** Unix milliseconds, for deadlines. */
  now: number;
}

/** What to fetch before `rebuild`. It all fits in one request, and is often nothing. */
export interface Needs {
  /** Coin types: `address { balance(coinType:) { coinBalance addressBalance } }`. */
  balances: string[];
  /** Object types: one page of `address { objects(filter: {type:}) { nodes { address contents { json } } } }`. */
  objects: string[];
  /** Package ids: `package(address:) { packageAt { address } }`. */
  packages: string[];
}

/** The answers to `Needs`, under the same keys. A missing key means that there is none. */
export interface Holdings {
  balances: ReadonlyMap<string, { coinBalance: bigint; addressBalance: bigint }>;
  objects: ReadonlyMap<string, readonly { id: string; json: unknown }[]>;
  /** The newest version of each package. */
  packages: ReadonlyMap<string, string>;
}

/** A request, with its precedent's commands and balance changes. */
export interface Job extends RebuildRequest, Balances {
  program: Program;
}

export interface Builder {
  fits(job: Job): boolean;
  needs(job: Job): Partial<Needs>;
  /** Throws a `RebuildError` where it cannot. */
  build(job: Job, holdings: Holdings): Draft;
}

/** Why an action cannot be rebuilt. `rebuild` turns it into an outcome. */
export class RebuildError extends Error {
  readonly outcome: 'would-fail' | 'owner-must-sign';

  constructor(outcome: RebuildError['outcome'], reason: string) {
    super(reason);
    this.outcome = outcome;
  }
}

/** @param why Completes "The owner's last transaction of this action …". */
export function unrepeatable(why: string): RebuildError {
  return new RebuildError('owner-must-sign', `The owner's last transaction of this action ${why}.`);
}
