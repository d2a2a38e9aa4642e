import { causeOfRelease, type Grant, ownedRefsIn, refsOf } from '@shadowright/core';
import { readGrants } from '@shadowright/shared';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';

/** Any one input that was used ends a grant, and this many fit in one request. */
const MAX_OBJECTS = 40;

/**
 * Asks the chain about these grants, and releases those that can no longer land. It costs one request. Gives those of
 * their inputs that are owned objects.
 */
export async function releaseDeadGrants(
  { bus }: Needs<'bus'>,
  wallet: Wallet,
  grants: readonly Grant[],
): Promise<string[]> {
  if (grants.length === 0) return [];
  const each = Math.max(1, Math.floor(MAX_OBJECTS / grants.length));
  const asked = grants.map((grant) => {
    const refs = grant.landing ? refsOf(grant.landing).slice(0, each) : [];
    return { ...grant, refs, landing: grant.landing && { ...grant.landing, gasCoins: [], objects: refs } };
  });
  const objects = [...new Set(asked.flatMap(({ refs }) => refs.map((ref) => ref.split('@')[0] ?? '')))];
  const chain = await bus.ask(readGrants, {
    wallet: wallet.address,
    digests: grants.map(({ digest }) => digest),
    objects,
  });
  await wallet.write((state) =>
    asked.flatMap((grant) => {
      const cause =
        state.ledger.grants.some(({ digest }) => digest === grant.digest) &&
        causeOfRelease(grant, chain, state);
      return cause ? [{ name: 'grant-released' as const, digest: grant.digest, cause }] : [];
    }),
  );
  return ownedRefsIn(chain);
}
