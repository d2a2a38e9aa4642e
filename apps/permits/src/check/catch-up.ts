import { setTimeout as sleep } from 'node:timers/promises';
import { UnavailableError, waitForNumbered } from '@shadowright/bus';
import { type Grant, liveGrants } from '@shadowright/core';
import { catchUp, seals } from '@shadowright/shared';
import { syncAllowances } from '../allowances/sync.ts';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';

/** The waits before each further poll for a transaction that was granted a moment ago. */
const INDEXING_WAITS_MS = [400, 800, 1600];
const JUST_GRANTED_MS = 30_000;

/** Grants that were waited for in vain. An agent that loops must not pay for that wait each time. */
const unused = new WeakSet<Grant>();

/** The gateway lags, or this machine's clock is fast. */
export class StaleChainError extends UnavailableError {
  readonly chainTime: number;

  constructor(message: string, chainTime: number) {
    super(message);
    this.chainTime = chainTime;
  }
}

/**
 * Has the wallet's latest decisions read and judged. Gives the chain's time, or undefined if that took too long. An agent
 * asks for its next step as soon as the last has run, which may be before the gateway lists it, so that is waited for.
 */
export async function catchUpWithChain(
  { bus, clock, settings }: Needs<'bus' | 'clock' | 'settings'>,
  wallet: Wallet,
  { digest, caller }: { digest?: string; caller?: string } = {},
): Promise<number | undefined> {
  for (let polls = 0; ; polls++) {
    const { decisions, chainTime, problem } = await bus.ask(catchUp, { wallet: wallet.address, caller });
    if (problem) throw new StaleChainError(problem, chainTime);
    // Seal n+1 needs lesson n, so once it is there every decision up to n is judged.
    if (!(await waitForNumbered(bus, seals, wallet.address, decisions + 1, settings.CATCH_UP_MS)))
      return undefined;
    const state = await wallet.settleThrough(decisions);
    if (Object.values(state.ledger.handOvers).some(({ terms }) => terms.spender))
      await syncAllowances({ bus, clock }, wallet);
    const awaited = liveGrants(state).filter(
      (grant) => grant.digest !== digest && clock.now() - grant.at < JUST_GRANTED_MS && !unused.has(grant),
    );
    const waitMs = INDEXING_WAITS_MS[polls];
    if (waitMs === undefined) for (const grant of awaited) unused.add(grant);
    if (waitMs === undefined || awaited.length === 0) return chainTime;
    await sleep(waitMs);
  }
}
