import { type Allowance, DAY, isLive, SUI } from '@shadowright/core';
import { fetchHoldings } from '../dry-runs/holdings.ts';
import type { Gateway } from '../gateway/gateway.ts';
import type { AllowanceNotes } from './allowance-notes.ts';

export interface FundsReader {
  gateway: Gateway;
  notes: AllowanceNotes;
  now(): number;
}

/** The owner's other spending, and the spender's, show in no listing of an allowance. So its funds are read daily. */
export function hasStaleFunds(allowance: Allowance, now: number): boolean {
  return isLive(allowance, now) && (!allowance.funds || now - allowance.funds.at >= DAY);
}

/** Notes the address balance that each live allowance draws on, and the gas that its spender has. */
export async function noteFunds({ gateway, notes, now }: FundsReader, wallet: string): Promise<void> {
  const balanceOf = async (owner: string, coin: string) => {
    const needs = { balances: [coin], objects: [], packages: [] };
    const { balances } = await fetchHoldings(gateway, owner, needs, { purpose: 'dry-run', wallet });
    return balances.get(coin) ?? { coinBalance: 0n, addressBalance: 0n };
  };
  for (const read of (notes.all.get(wallet) ?? []).filter((each) => isLive(each, now()))) {
    const at = now();
    const [owners, gas] = await Promise.all([balanceOf(wallet, read.coin), balanceOf(read.spender, SUI)]);
    const funds = { at, balance: owners.addressBalance, gas: gas.coinBalance + gas.addressBalance };
    // A spend or a later reading may have come meanwhile.
    const isNewsFor = (each: Allowance): boolean =>
      each.id === read.id && each.spent === read.spent && (each.funds?.at ?? 0) <= at;
    await notes.update(wallet, (all) => all.map((each) => (isNewsFor(each) ? { ...each, funds } : each)));
  }
}
