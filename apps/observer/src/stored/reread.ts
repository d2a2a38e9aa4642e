import { DAY, type Inputs, inputsSchema, toJson } from '@shadowright/core';
import type { Queries } from '../queries/queries.ts';
import { UnknownTransactionError } from '../queries/transactions.ts';
import { orThrow } from '../source/errors.ts';
import type { RequestContext } from '../source/purposes.ts';

/**
 * What the calls of stored decisions were given, by digest, for those that were stored without it. Each is paid for
 * once. One that the gateway no longer has is left out, and not asked for again that day.
 */
export async function rereadInputs(
  { cache, transactions }: Queries,
  { wallet, digests }: { wallet: string; digests: readonly string[] },
  context: RequestContext,
): Promise<Record<string, Inputs>> {
  const stored = (digest: string): string | undefined => cache.get<string>(`${wallet} inputs ${digest}`);
  const wanted = digests.filter((digest) => !stored(digest) && !cache.get(`${wallet} pruned ${digest}`, DAY));
  const fetched = wanted.length > 0 ? await transactions.fetch(wanted, context) : [];
  await Promise.all(
    fetched.map(async (json, index) => {
      if (json instanceof UnknownTransactionError)
        return cache.set(`${wallet} pruned ${wanted[index]}`, true);
      const { digest, activity } = await transactions.classify(orThrow(json), context);
      cache.set(`${wallet} inputs ${digest}`, toJson(activity?.footprint.inputs ?? null));
    }),
  );
  const found = digests.map((digest) => [
    digest,
    inputsSchema.safeParse(JSON.parse(stored(digest) ?? 'null')).data,
  ]);
  return Object.fromEntries(found.filter(([, inputs]) => inputs));
}
