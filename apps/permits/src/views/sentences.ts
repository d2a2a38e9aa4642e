import { type Activity, describeAction } from '@shadowright/core';
import { knownName } from '@shadowright/sui';
import type { Directory } from '../wallets/directory.ts';
import { amountView } from './views.ts';

/** Such as "send 600 USDC to Landlord", with the owner's own names for addresses. */
export function describeActivity(directory: Directory, wallet: string, { action, amount }: Activity): string {
  const { coin } = action;
  return describeAction(action, (id) =>
    id === coin && amount !== null
      ? amountView(directory, { coin, amount }).text
      : (directory.names.of(wallet).get(id)?.name ?? knownName(id)),
  );
}
