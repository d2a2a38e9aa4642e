import { choresOf, whyNoAllowance } from '@shadowright/core';
import type { AllowanceList, SpenderView } from '@shadowright/shared/api';
import { type ListNeeds, proposalFor } from '../chores/list.ts';
import type { Needs } from '../parts.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { spenders } from './streams.ts';
import { precedentsOf } from './transactions.ts';
import { allowanceViews } from './views.ts';

export type AllowanceListNeeds = ListNeeds & Needs<'credentials'>;

/** It costs no credits. */
export async function allowanceList(needs: AllowanceListNeeds, opened: Wallet): Promise<AllowanceList> {
  const [wallet, state, now] = [opened.address, { ...(await opened.read()) }, needs.clock.now()];
  const chores = choresOf(state, now).map(async (chore) => {
    const terms = await proposalFor(needs, { wallet, state }, chore);
    return { chore: chore.id, whyNot: whyNoAllowance(terms, await precedentsOf(needs, wallet, terms)) };
  });
  return {
    allowances: allowanceViews(needs.directory, state.ledger, now),
    chores: await Promise.all(chores),
    spenders: await spendersOf(needs, wallet),
  };
}

/** The wallet's agents that have announced an address, newest first. One that is revoked drops out. */
async function spendersOf(
  { bus, credentials }: Needs<'bus' | 'credentials'>,
  wallet: string,
): Promise<SpenderView[]> {
  const found = (await credentials.list(wallet, 'agent')).map(async ({ id, name }) => {
    const announced = await bus.get(spenders, `${wallet}.${id}`);
    return announced ? { ...announced, agent: id, name: name ?? id } : [];
  });
  return (await Promise.all(found)).flat();
}
