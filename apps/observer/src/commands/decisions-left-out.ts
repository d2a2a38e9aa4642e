import { type Decision, InputError } from '@shadowright/core';
import type { Environment } from '@shadowright/shared';
import { pagesFrom } from '../source/source.ts';
import { throwAsInputError, withQueries } from './connect.ts';

export interface LeftOut {
  digest: string;
  /** The `seq` of the claimed decision that the chain has after it. */
  before: number;
}

/**
 * The decisions that a wallet made between the first and the last of those claimed, and that are not in their place
 * among them. Throws `InputError` if the gateway cannot list that whole stretch.
 */
export function decisionsLeftOut(
  env: Environment,
  wallet: string,
  claimed: readonly Pick<Decision, 'seq' | 'digest' | 'checkpoint'>[],
): Promise<LeftOut[]> {
  return withQueries(env, async ({ listings }) => {
    const context = { purpose: 'read' } as const;
    const since = { wallet, after: (claimed[0]?.checkpoint ?? 0) - 1 };
    const leftOut: LeftOut[] = [];
    let met = 0;
    for await (const { transactions } of pagesFrom(await listings.history(since, context), context)) {
      for (const { digest, checkpoint, read } of transactions) {
        const next = claimed[met];
        if (!next) return leftOut;
        if (checkpoint > next.checkpoint) throw unlisted(next.seq);
        if (digest === next.digest) met += 1;
        else if (met > 0 && (await read(context)).activity) leftOut.push({ digest, before: next.seq });
      }
    }
    const unmet = claimed[met];
    if (unmet) throw unlisted(unmet.seq);
    return leftOut;
  }).catch(throwAsInputError);
}

function unlisted(seq: number): InputError {
  return new InputError(
    `The gateway does not list decision ${seq} in its place: it is out of order, or older than the gateway's listings.`,
  );
}
