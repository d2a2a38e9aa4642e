import { type Activity, describeAction } from '@shadowright/core';
import type { ChoreView } from '@shadowright/shared/api';
import { knownName } from '@shadowright/sui';
import type { Directory } from '../wallets/directory.ts';
import { amountView } from './views.ts';

/** Such as "send 600 USDC to Landlord", with the owner's own names for addresses. */
export function describeActivity(
  directory: Directory,
  wallet: string,
  { action, amount }: Pick<Activity, 'action' | 'amount'>,
  qualifier = '',
): string {
  const { coin } = action;
  return describeAction(action, (id) =>
    id === coin && amount !== null
      ? qualifier + amountView(directory, { coin, amount }).text
      : (directory.names.of(wallet).get(id)?.name ?? knownName(id)),
  );
}

/** A chore's steps, such as "claim SUI at Navi, then send 600 USDC to Landlord". */
export function describeSteps(directory: Directory, wallet: string, { steps }: ChoreView): string {
  return steps
    .map(({ action, turn, amount: { kind, most } }, index) => {
      const amount = most ? BigInt(most.amount) : null;
      const link = index === 0 ? '' : turn && steps[index - 1]?.turn === 0 ? ' or ' : ', then ';
      return link + describeActivity(directory, wallet, { action, amount }, kind === 'range' ? 'up to ' : '');
    })
    .join('');
}
