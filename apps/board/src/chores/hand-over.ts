import type { HandOverBody } from '@shadowright/shared/api';
import { refresh } from '../api/queries.ts';
import { send } from '../api/request.ts';
import { redirectTo } from '../location.ts';
import { announce } from '../news.ts';
import { walletLink } from '../route.ts';
import type { WalletOnScreen } from '../wallet/context.ts';

/** Fixes the terms. With a spender it leads on to the allowance, without which they count for nothing. */
export async function handOver(
  { address, path }: WalletOnScreen,
  chore: string,
  json: HandOverBody,
): Promise<void> {
  await send(`${path}/chores/${chore}/hand-over`, { method: 'PUT', json });
  await refresh();
  redirectTo(walletLink(address, 'chores', { allowance: json.spender && chore }));
  if (!json.spender) announce('Handed over.');
}
