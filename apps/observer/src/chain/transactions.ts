import { type Activity, InputError, messageOf } from '@shadowright/core';
import { classify, lacksObjectTypes, readTransaction, type SuiTransaction } from '@shadowright/sui';
import { z } from 'zod';
import type { Errand } from '../gateway/errand.ts';
import { QueryError } from '../gateway/errors.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { compact, inHalves, MAX_PAGE } from '../gateway/operation.ts';
import { partOf } from '../gateway/reply.ts';
import { EVENT_PAGE, withAllEvents, withObjectTypes } from './missing-parts.ts';
import type { Packages } from './packages.ts';

export const TRANSACTION = `fragment Tx on Transaction {
  digest transactionJson
  effects {
    status timestamp checkpoint { sequenceNumber } executionError { message } effectsJson balanceChangesJson
    events(first: ${MAX_PAGE}) { ${EVENT_PAGE} }
  }
}`;

const BY_DIGEST = compact(
  `query ByDigest($keys: [String!]!) { multiGetTransactions(keys: $keys) { ...Tx } } ${TRANSACTION}`,
);
const foundSchema = z.looseObject({ digest: z.string() }).nullable();

export interface Classified extends Pick<SuiTransaction, 'digest' | 'sender' | 'checkpoint' | 'at'> {
  /** Undefined if the transaction is no decision. */
  activity: Activity | undefined;
}

/** The gateway has not reached this transaction yet, has pruned it, or it never was. */
export class UnknownTransactionError extends QueryError {}

/** Fetches whole transactions and classifies them. */
export class Transactions {
  readonly #gateway: Gateway;
  readonly #packages: Packages;

  constructor(gateway: Gateway, packages: Packages) {
    this.#gateway = gateway;
    this.#packages = packages;
  }

  /** For each digest, its JSON or why there is none. */
  fetch(digests: readonly string[], errand: Errand): Promise<unknown[]> {
    return inHalves(digests, async (keys) => {
      const reply = await this.#gateway.queryParts(BY_DIGEST, { keys }, errand);
      return keys.map((digest, index) => {
        const found = partOf(reply, ['multiGetTransactions', index], foundSchema);
        if (found instanceof Error || found?.digest === digest) return found;
        return new UnknownTransactionError(`The gateway does not have transaction ${digest}.`);
      });
    });
  }

  /** Adds what takes further requests, and reads the whole. Throws `InputError` if that cannot be done. */
  async complete(fetched: unknown, errand: Errand): Promise<{ json: unknown; transaction: SuiTransaction }> {
    const read = (json: unknown): SuiTransaction => orUnreadable(json, () => readTransaction(json));
    const json = await withAllEvents(this.#gateway, fetched, errand);
    const transaction = read(json);
    if (!lacksObjectTypes(transaction)) return { json, transaction };
    const typed = await withObjectTypes(this.#gateway, json, errand);
    return { json: typed, transaction: read(typed) };
  }

  async classify(json: unknown, errand: Errand): Promise<Classified> {
    const { transaction } = await this.complete(json, errand);
    const originals = await this.#packages.originalsFor(transaction);
    const verdict = orUnreadable(json, () => classify(transaction, originals));
    const { digest, sender, checkpoint, at } = transaction;
    return { digest, sender, checkpoint, at, activity: 'activity' in verdict ? verdict.activity : undefined };
  }
}

function orUnreadable<T>(json: unknown, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    const { digest } = json as { digest: string };
    throw new InputError(`Transaction ${digest} cannot be read: ${messageOf(cause)}.`, { cause });
  }
}
