import type { Bus } from '@shadowright/bus';
import { InputError, isSuiName, parseAddress } from '@shadowright/core';
import { origins, watches } from './topics/loop.ts';
import { resolveName } from './topics/observer.ts';

/** Starts a wallet on a bus that can have no past of it, as in a report or a benchmark. Services use `WalletStarter`. */
export async function startWatching(
  bus: Bus,
  wallet: string,
  now: number,
  name: string | null = null,
): Promise<void> {
  await bus.create(origins, wallet, { wallet, at: now, source: 'watch', inherited: 0 });
  await bus.put(watches, wallet, { wallet, name });
}

/** The address for an address in any spelling, or for a SuiNS name. */
export async function resolveWallet(bus: Bus, spelling: string): Promise<string> {
  if (!isSuiName(spelling)) return parseAddress(spelling);
  const { address } = await bus.ask(resolveName, { name: spelling.trim().toLowerCase() });
  if (!address) throw new InputError(`The SuiNS name "${spelling.trim()}" points to no address.`);
  return address;
}
