import { InputError, messageOf } from '@shadowright/core';
import {
  asSentBy,
  IncompleteAnswerError,
  lacksObjectTypes,
  readTransaction,
  type SuiTransaction,
} from '@shadowright/sui';
import pRetry, { type Options } from 'p-retry';
import { z } from 'zod';
import { batching } from '../batching.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { compact, inHalves, MAX_PAGE } from '../gateway/operation.ts';
import { partOf } from '../gateway/reply.ts';
import { QueryError } from '../source/errors.ts';
import type { Purpose, RequestContext } from '../source/purposes.ts';
import type { Read } from '../source/source.ts';
import type { Classifier } from './classifier.ts';
import { CHANGE_PAGE, EVENT_PAGE, withAllEvents, withObjectTypes } from './missing-parts.ts';

const fragmentWith = (more: string): string => `fragment Tx on Transaction {
  digest transactionJson
  effects {
    status timestamp checkpoint { sequenceNumber } executionError { message } effectsJson balanceChangesJson
    events(first: ${MAX_PAGE}) { ${EVENT_PAGE} } ${more}
  }
}`;

const foundSchema = z.looseObject({ digest: z.string() }).nullable();

/** The gateway has not reached this transaction yet, has pruned it, or it never was. */
export class UnknownTransactionError extends QueryError {}

/** The gateway left out a part of the transaction, which it may not have indexed yet. */
export class IncompleteError extends QueryError {}

const GATHER_MS = 10;
/** A transaction can be listed a moment before it can be looked up whole, and a check may be waiting for it. */
const WHILE_LOOKUP_LAGS: Options = {
  retries: 3,
  minTimeout: 100,
  shouldRetry: ({ error }) => error instanceof UnknownTransactionError || error instanceof IncompleteError,
};

/** Fetches whole transactions and classifies them. */
export class Transactions {
  readonly #gateway: Gateway;
  readonly #classifier: Classifier;
  /** Once an answer has lacked object types, their second source is asked for with every transaction. */
  needsObjectChanges = false;
  readonly #fetchLive = this.#batched('read');
  readonly #fetchOld = this.#batched('backfill');

  constructor(gateway: Gateway, classifier: Classifier) {
    this.#gateway = gateway;
    this.#classifier = classifier;
  }

  /** Defines `Tx`, a whole transaction. */
  get fragment(): string {
    return fragmentWith(
      this.needsObjectChanges ? `objectChanges(first: ${MAX_PAGE}) { ${CHANGE_PAGE} }` : '',
    );
  }

  /** Reads a transaction that was listed, in a request that other wallets' reads may share. */
  async read(digest: string, context: RequestContext, funder?: string): Promise<Read> {
    const fetch = context.purpose === 'backfill' ? this.#fetchOld : this.#fetchLive;
    return pRetry(async () => this.classify(await fetch(digest), context, funder), WHILE_LOOKUP_LAGS);
  }

  /** For each digest, its JSON or why there is none. */
  fetch(digests: readonly string[], context: RequestContext): Promise<unknown[]> {
    return inHalves(digests, async (keys) => {
      const query = compact(
        `query ByDigest($keys: [String!]!) { multiGetTransactions(keys: $keys) { ...Tx } } ${this.fragment}`,
      );
      const reply = await this.#gateway.queryParts(
        query,
        { keys },
        { ...context, isDivisible: keys.length > 1 },
      );
      return keys.map((digest, index) => {
        const found = partOf(reply, ['multiGetTransactions', index], foundSchema);
        if (found instanceof Error || found?.digest === digest) return found;
        return new UnknownTransactionError(`The gateway does not have transaction ${digest}.`);
      });
    });
  }

  /** Adds what takes further requests, and reads the whole. Throws `InputError` if no answer could be read. */
  async complete(
    fetched: unknown,
    context: RequestContext,
  ): Promise<{ json: unknown; transaction: SuiTransaction }> {
    const read = (json: unknown): SuiTransaction => orUnreadable(json, () => readTransaction(json));
    const json = await withAllEvents(this.#gateway, fetched, context);
    const transaction = read(json);
    if (!lacksObjectTypes(transaction)) return { json, transaction };
    this.needsObjectChanges = true;
    const typed = await withObjectTypes(this.#gateway, json, context);
    const whole = read(typed);
    if (lacksObjectTypes(whole))
      throw new IncompleteError(`The gateway does not give the object types of transaction ${whole.digest}.`);
    return { json: typed, transaction: whole };
  }

  /** With a `funder`, only what that wallet sent or what spends from its allowance is a decision, and it is that wallet's. */
  async classify(json: unknown, context: RequestContext, funder?: string): Promise<Read> {
    const { transaction } = await this.complete(json, context);
    const own = funder ? asSentBy(funder, transaction) : transaction;
    const { digest, sender, checkpoint, at } = own;
    const read = { digest, sender, checkpoint, at, transaction, activity: undefined };
    if (funder && sender !== funder) return read;
    const verdict = await this.#classifier.classify(own);
    return 'activity' in verdict ? { ...read, ...verdict } : read;
  }

  #batched(purpose: Purpose): (digest: string) => Promise<unknown> {
    return batching(MAX_PAGE, GATHER_MS, (digests: readonly string[]) => this.fetch(digests, { purpose }));
  }
}

function orUnreadable<T>(json: unknown, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    const { digest } = json as { digest: string };
    if (cause instanceof IncompleteAnswerError)
      throw new IncompleteError(`The gateway's answer for ${digest} is incomplete: ${cause.message}.`);
    throw new InputError(`Transaction ${digest} cannot be read: ${messageOf(cause)}.`, { cause });
  }
}
