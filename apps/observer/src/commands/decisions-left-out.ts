import { type Decision, InputError } from '@shadowright/core';
import type { Environment } from '@shadowright/shared';
import { pagesFrom } from '../source/source.ts';
import { throwAsInputError, withQueries } from './connect.ts';

export interface LeftOut {
  /** Each with the `seq` of the claimed decision that the chain has after it. */
  between: { digest: string; before: number }[];
  /** The digest of the first decision after the last of those claimed. */
  later: string | null;
}

/**
 * The decisions that a wallet made since the first of those claimed, and that are not in their place
 * among them. Throws `InputError` if the gateway cannot list that whole stretch.
 */
export function decisionsLeftOut(
  env: Environment,
  wallet: string,
  claimed: readonly Pick<Decision, 'seq' | 'digest' | 'checkpoint' | 'allowance'>[],
): Promise<LeftOut> {
  return withQueries(env, async ({ listings }) => {
    const context = { purpose: 'read' } as const;
    const allowances = [...new Set(claimed.flatMap(({ allowance }) => allowance?.id ?? []))];
    const since = { wallet, after: (claimed[0]?.checkpoint ?? 0) - 1, allowances };
    const between: LeftOut['between'] = [];
    let met = 0;
    for await (const { transactions } of pagesFrom(await listings.history(since, context), context)) {
      for (const { digest, checkpoint, read } of transactions) {
        const next = claimed[met];
        if (next && checkpoint > next.checkpoint) throw unlisted(next.seq);
        if (digest === next?.digest) met += 1;
        else if (met > 0 && (await read(context)).activity) {
          if (!next) return { between, later: digest };
          between.push({ digest, before: next.seq });
        }
      }
    }
    const unmet = claimed[met];
    if (unmet) throw unlisted(unmet.seq);
    return { between, later: null };
  }).catch(throwAsInputError);
}

function unlisted(seq: number): InputError {
  return new InputError(
    `The gateway does not list decision ${seq} in its place: it is out of order, or older than the gateway's listings.`,
  );
}
