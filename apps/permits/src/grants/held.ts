import { keyOf } from '@shadowright/bus';
import { checkDetailsSchema, DAY, type Grant, liveGrants, revealDetails } from '@shadowright/core';
import { permitEvents } from '@shadowright/shared';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { releaseDeadGrants } from './release.ts';

/** An agent that was granted something will usually have used it by then, and the observer will have seen that. */
const UNUSED_AFTER_MS = DAY;

/** The bytes that were granted. Version 1 did not keep them. */
export async function grantedBytes(
  { bus, sealKeys }: Needs<'bus' | 'sealKeys'>,
  wallet: string,
  { entry }: Grant,
): Promise<string | undefined> {
  const event = await bus.get(permitEvents, keyOf(wallet, entry));
  return event && revealDetails(sealKeys.secret, event.data, checkDetailsSchema).transaction;
}

/** Keeps the board from showing grants that have died unused, and says when to do so again. */
export async function tidyGrants(needs: Needs<'bus' | 'clock'>, wallet: Wallet): Promise<number> {
  const now = needs.clock.now();
  const live = liveGrants(await wallet.read());
  await releaseDeadGrants(
    needs,
    wallet,
    live.filter(({ at }) => at + UNUSED_AFTER_MS <= now),
  );
  // The longer one has been held, the less often it is asked about.
  return Math.min(...live.map(({ at }) => Math.max(at + UNUSED_AFTER_MS, now + (now - at) / 2)));
}
