import { HOUR, messageOf } from '@shadowright/core';
import { allowances, origins, type ServiceContext } from '@shadowright/shared';
import type { SuiTransaction } from '@shadowright/sui';
import type { Gateway } from '../gateway/gateway.ts';
import { AllowanceNotes } from './allowance-notes.ts';
import { hasStaleFunds, noteFunds } from './funds.ts';
import { fetchAllowances } from './recover.ts';

const FUNDS_SWEEP_MS = 1000;

/** What following and the questions need to know of allowances. */
export interface Allowances {
  /** The ids of the allowances whose spends are to be read beside what the wallet sends. */
  followed(wallet: string): string[];
  funderOf(allowance: string): string | undefined;
  /** For each transaction that is read for a wallet, in chain order, before its decision is published. */
  notice(wallet: string, transaction: SuiTransaction): Promise<void>;
  /** Before a wallet's first listing. One that was restored goes on from after the making of its allowances. */
  recover(wallet: string): Promise<void>;
  noteFunds(wallet: string): Promise<void>;
}

export async function startAllowances(
  { bus, clock, log }: ServiceContext,
  gateway: Gateway,
  lease: AbortSignal,
): Promise<Allowances> {
  const notes = await AllowanceNotes.open(bus, clock);
  const reader = { gateway, notes, now: () => clock.now() };
  const failedAt = new Map<string, number>();

  async function noteStaleFunds(): Promise<void> {
    for (const [wallet, known] of notes.all) {
      const now = clock.now();
      if (!known.some((each) => hasStaleFunds(each, now)) || now - (failedAt.get(wallet) ?? 0) < HOUR)
        continue;
      await noteFunds(reader, wallet).catch((error) => {
        failedAt.set(wallet, now);
        if (!lease.aborted)
          log.warn({ wallet }, `An allowance's funds could not be read: ${messageOf(error)}`);
      });
    }
  }
  bus.every("allowances' funds", FUNDS_SWEEP_MS, noteStaleFunds, lease);

  return {
    followed: (wallet) => notes.followed(wallet),
    funderOf: (allowance) => notes.funderOf(allowance),
    notice: (wallet, transaction) => notes.notice(wallet, transaction),
    noteFunds: (wallet) => noteFunds(reader, wallet),
    async recover(wallet) {
      const origin = await bus.get(origins, wallet);
      if (!origin || origin.source === 'watch' || (await bus.get(allowances, wallet))) return;
      const found = await fetchAllowances(gateway, wallet, { purpose: 'read', wallet });
      await notes.update(wallet, () => found);
    },
  };
}
