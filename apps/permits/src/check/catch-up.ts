import { setTimeout as sleep } from 'node:timers/promises';
import { waitForNumbered } from '@shadowright/bus';
import type { WalletState } from '@shadowright/core';
import { catchUp, seals } from '@shadowright/shared';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';

/** The waits before each further poll for a transaction that was granted a moment ago. */
const INDEXING_WAITS_MS = [400, 800, 1600];
const JUST_GRANTED_MS = 30_000;

/**
 * Has the wallet's latest decisions read and judged, and says whether that was done in time. An agent asks for its
 * next step as soon as the last has run, which may be before the gateway lists that one, so it is polled for again.
 */
export async function catchUpWithChain(
  { bus, clock, settings }: Needs<'bus' | 'clock' | 'settings'>,
  wallet: Wallet,
  digest: string | null,
): Promise<boolean> {
  const awaitsStepBefore = ({ ledger, history }: WalletState): boolean =>
    ledger.grants.some((grant) => {
      const isFresh = clock.now() - grant.at < JUST_GRANTED_MS;
      return isFresh && grant.digest !== digest && !history.agentDigests.includes(grant.digest);
    });
  for (const waitMs of [0, ...INDEXING_WAITS_MS]) {
    if (waitMs > 0) await sleep(waitMs);
    const { decisions } = await bus.ask(catchUp, { wallet: wallet.address });
    // Seal n+1 needs lesson n, so once it is there every decision up to n is judged.
    if (!(await waitForNumbered(bus, seals, wallet.address, decisions + 1, settings.CATCH_UP_MS)))
      return false;
    if (!awaitsStepBefore(await wallet.settleThrough(decisions))) break;
  }
  return true;
}
