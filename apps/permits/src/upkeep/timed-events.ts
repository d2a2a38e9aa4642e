import { decideOnTime } from '@shadowright/core';
import { progress } from '@shadowright/shared';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';

/**
 * Stores the events that the passing of time has brought, such as a lapse or a missed round. While decisions wait to be
 * judged it stores none and gives false, since one of them may be the hit or the round in question.
 */
export async function storeTimedEvents(
  { bus, clock }: Needs<'bus' | 'clock'>,
  wallet: Wallet,
): Promise<boolean> {
  const decisions = (await bus.get(progress, wallet.address))?.decisions ?? 0;
  const { tally } = await wallet.read();
  if (tally.memories < decisions && !tally.broken) return false;
  while (await wallet.write((state) => decideOnTime(state, clock.now())));
  return true;
}
