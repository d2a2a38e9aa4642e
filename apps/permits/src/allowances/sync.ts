import { decideOnAllowances } from '@shadowright/core';
import { allowances, catchUp } from '@shadowright/shared';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';

/** Brings the ledger up to date with what the observer has seen of the wallet's allowances. */
export async function syncAllowances({ bus, clock }: Needs<'bus' | 'clock'>, wallet: Wallet): Promise<void> {
  const seen = await bus.get(allowances, wallet.address);
  if (!seen?.allowances.length) return;
  while (await wallet.write(({ ledger }) => decideOnAllowances(ledger, seen.allowances, clock.now())));
}

export function followAllowances(needs: Needs<'bus' | 'clock' | 'wallets'>): void {
  needs.bus.consume(allowances, 'permits-allowances', async ({ wallet: address }) => {
    const wallet = await needs.wallets.find(address);
    if (wallet) await syncAllowances(needs, wallet);
  });
}

/** Has the observer poll the wallet now, as when its owner has just signed. */
export async function refreshAllowances(needs: Needs<'bus' | 'clock'>, wallet: Wallet): Promise<void> {
  await needs.bus.ask(catchUp, { wallet: wallet.address, caller: 'owner' });
  await syncAllowances(needs, wallet);
}
