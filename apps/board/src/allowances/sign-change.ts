import { send } from '../api/request.ts';
import { prepared, signAndSubmit } from '../signing/sign.tsx';
import type { WalletOnScreen } from '../wallet/context.ts';

/** Signs what the route prepares, and has Shadowright read the chain without waiting for its next poll. */
export async function signAllowanceChange(
  { address, path }: WalletOnScreen,
  route: string,
  json?: object,
): Promise<void> {
  await signAndSubmit(address, prepared(path + route, json));
  // The change is on chain by now, so it stands even if this read fails.
  await send(`${path}/allowances/refresh`, { method: 'POST' }).catch(() => undefined);
}
