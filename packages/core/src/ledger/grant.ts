import { z } from 'zod';
import { actionSchema } from '../action.ts';
import { coinAmountSchema } from '../activity.ts';
import type { WalletState } from '../wallet/state.ts';

/** What decides whether a transaction can still land. An object is named as `<id>@<version>`. */
const landingSchema = z.object({
  gasCoins: z.array(z.string()),
  /** Its other inputs that are not shared. The bytes do not say which are owned and which immutable. */
  objects: z.array(z.string()),
  /** Null if it never expires. */
  lastEpoch: z.int().nullable(),
});
export type Landing = z.infer<typeof landingSchema>;

export const grantSchema = z.object({
  digest: z.string(),
  action: actionSchema,
  spent: z.array(coinAmountSchema),
  policyId: z.string(),
  at: z.int(),
  /** When its token expires. The bytes can land after that. */
  expiresAt: z.int(),
  /** Version 1 did not record it. */
  landing: landingSchema.optional(),
  /** The request that the owner approved, where that is what allowed it. */
  request: z.string().optional(),
  /** The handed-over chore whose step it is. */
  chore: z.string().optional(),
});

/** A grant in the ledger's fold. The `check` event at `entry` holds its bytes. */
export const heldGrantSchema = grantSchema.extend({ entry: z.int() });
export type Grant = z.infer<typeof heldGrantSchema>;

/** The grants that can still land, as far as is known without asking the chain. */
export function liveGrants({ ledger, history, tally }: WalletState): Grant[] {
  return ledger.grants.filter(
    ({ digest, landing, at }) =>
      !history.digests.includes(digest) &&
      // Without its inputs, the best sign is a later transaction, which will have used the same gas coin.
      (landing !== undefined || (tally.lastActivityAt ?? 0) < at),
  );
}

/** One digest runs only once, so its own grant is no rival to it. */
export function liveGrantsBesides(digest: string, state: WalletState): Grant[] {
  return liveGrants(state).filter((grant) => grant.digest !== digest);
}

export function refsOf({ gasCoins, objects }: Landing): string[] {
  return [...gasCoins, ...objects];
}

/** Whether both use one version of an owned object, which Sui lets only one transaction do. */
export function canOnlyOneLand({ landing }: Grant, other: Landing, knownOwned: readonly string[]): boolean {
  if (!landing) return false;
  const owned = new Set([...knownOwned, ...landing.gasCoins, ...other.gasCoins]);
  return refsOf(landing).some((ref) => owned.has(ref) && refsOf(other).includes(ref));
}

/** What one consistent read of the chain says about some grants. */
export const grantsOnChainSchema = z.object({
  chainTime: z.int(),
  epoch: z.int(),
  /** By digest, for those that have run. */
  ran: z.record(z.string(), z.object({ succeeded: z.boolean(), at: z.int() })),
  /** By id, for those that still exist. */
  objects: z.record(z.string(), z.object({ version: z.string(), isOwned: z.boolean() })),
});
export type GrantsOnChain = z.infer<typeof grantsOnChainSchema>;

export const releaseCauseSchema = z.enum(['landed', 'failed', 'expired', 'input-used']);

/** An object that was made just before the grant may not be indexed yet, and would look deleted. */
const INDEXING_MS = 60_000;

/** Why a grant no longer holds its action, or undefined if it does. */
export function causeOfRelease(
  { digest, landing, at }: Grant,
  chain: GrantsOnChain,
  { tally }: WalletState,
): z.infer<typeof releaseCauseSchema> | undefined {
  const ran = chain.ran[digest];
  // Until it is judged, it does not count against its round, so it must go on holding the action.
  if (ran?.succeeded) return ran.at < (tally.lastActivityAt ?? 0) ? 'landed' : undefined;
  if (ran) return 'failed';
  if (!landing) return undefined;
  if (landing.lastEpoch !== null && chain.epoch > landing.lastEpoch) return 'expired';
  const isUsed = (ref: string): boolean => {
    const [id = '', version = '0'] = ref.split('@');
    const object = chain.objects[id];
    return object ? BigInt(object.version) > BigInt(version) : chain.chainTime > at + INDEXING_MS;
  };
  return refsOf(landing).some(isUsed) ? 'input-used' : undefined;
}

export function ownedRefsIn({ objects }: GrantsOnChain): string[] {
  return Object.entries(objects).flatMap(([id, { version, isOwned }]) => (isOwned ? `${id}@${version}` : []));
}
