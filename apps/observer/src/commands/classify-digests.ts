import { digestSchema, InputError, plainText } from '@shadowright/core';
import type { Environment } from '@shadowright/shared';
import { MAX_PAGE } from '../gateway/operation.ts';
import type { Queries } from '../queries/queries.ts';
import { UnknownTransactionError } from '../queries/transactions.ts';
import { orThrow } from '../source/errors.ts';
import type { Classified, Read } from '../source/source.ts';
import { throwAsInputError, withQueries } from './connect.ts';

/** What the chain says of one transaction. */
export type ChainRecord = Classified;

/**
 * Fetches transactions and classifies them as the observer would. A digest that the gateway does not have,
 * perhaps because it is below the history floor, is absent from the result. Any other trouble is an `InputError`.
 * A spend from an allowance of `funder` counts as sent by that wallet.
 */
export function classifyDigests(
  env: Environment,
  digests: readonly string[],
  { funder, onProgress }: { funder?: string; onProgress?: (done: number) => void } = {},
): Promise<Map<string, ChainRecord>> {
  return withQueries(env, async (queries) => {
    const malformed = digests.find((digest) => !digestSchema.safeParse(digest).success);
    if (malformed !== undefined)
      throw new InputError(`"${plainText(malformed.slice(0, 80))}" is not a digest.`);
    const records = new Map<string, ChainRecord>();
    for (let done = 0; done < digests.length; done += MAX_PAGE) {
      const batch = digests.slice(done, done + MAX_PAGE);
      for (const { transaction: _, ...record } of await recordsOf(queries, batch, funder))
        records.set(record.digest, record);
      onProgress?.(done + batch.length);
    }
    return records;
  }).catch(throwAsInputError);
}

async function recordsOf({ transactions }: Queries, digests: string[], funder?: string): Promise<Read[]> {
  const context = { purpose: 'read' } as const;
  const found = (await transactions.fetch(digests, context)).filter(
    (json) => !(json instanceof UnknownTransactionError),
  );
  return Promise.all(found.map(async (json) => transactions.classify(orThrow(json), context, funder)));
}
