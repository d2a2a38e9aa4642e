import { HOUR } from '@shadowright/core';
import type { Chain } from '../chain/chain.ts';
import type { Step } from '../chain/steps.ts';
import type { SyntheticWallet } from '../chain/wallet.ts';
import { ONE_SUI } from '../move/mainnet.ts';
import { chance, madeUpAddress } from '../random.ts';

export interface BulkOptions {
  wallets: number;
  /** For each wallet. */
  decisions: number;
  /** The time between one wallet's decisions. */
  everyMs?: number;
  /** When the last decisions fall. By default just now; a later time leaves some to happen live. */
  until?: number;
  /** The share of decisions that break the routine. */
  surprises?: number;
  seed?: number;
}

/** Adds wallets that claim, redeem and send in turn. Nothing is made until it is read. */
export function addBulkWallets(chain: Chain, options: BulkOptions): SyntheticWallet[] {
  const {
    wallets,
    decisions,
    everyMs = HOUR,
    until = chain.clock.now(),
    surprises = 0.05,
    seed = 1,
  } = options;
  return Array.from({ length: wallets }, (_, number) => {
    const address = madeUpAddress('bulk', seed, number);
    const surprise: Step = { do: 'stake', amount: 2n * ONE_SUI };
    const routine: Step[] = [
      { do: 'claimVault' },
      { do: 'redeemLiquid', amount: 10n * ONE_SUI },
      { do: 'send', to: madeUpAddress(address, 'payee'), amount: 10n * ONE_SUI },
    ];
    const last = until - chance(address, 'phase') * everyMs;
    chain.follow({
      address,
      length: decisions,
      repertoire: [...routine, surprise],
      timeAt: (index) => last - (decisions - 1 - index) * everyMs,
      stepAt: (index) => (chance(address, index) < surprises ? surprise : (routine[index % 3] as Step)),
    });
    return { address, name: `Synthetic bulk ${number + 1}` };
  });
}
