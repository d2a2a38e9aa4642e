import { HOUR, messageOf } from '@shadowright/core';
import { allowances, origins, type ServiceContext } from '@shadowright/shared';
import type { Gateway } from '../gateway/gateway.ts';
import type { FollowedAllowances } from '../source/source.ts';
import { AllowanceNotes } from './allowance-notes.ts';
import { hasStaleFunds, noteFunds } from './funds.ts';
import { fetchAllowances } from './recover.ts';

const FUNDS_SWEEP_MS = 1000;

/** What following and the questions need to know of allowances. */
export interface Allowances extends FollowedAllowances {
  noteFunds(wallet: string): Promise<void>;
}

export async function startAllowances(
  { bus, clock, forgotten, log }: ServiceContext,
  gateway: Gateway,
  lease: AbortSignal,
): Promise<Allowances> {
  const notes = forgotten.dropFrom(await AllowanceNotes.open(bus, clock), lease);
  const reader = { gateway, notes, now: () => clock.now() };
  const failedAt = forgotten.dropFrom(new Map<string, number>(), lease);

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
    isEmpty: () => notes.all.size === 0,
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
