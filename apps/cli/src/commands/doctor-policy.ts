import { coinFinder, readPermitsSettings, readPolicyFile } from '@shadowright/permits';
import type { Environment, Running } from '@shadowright/shared';
import { type FindCoin, knownCoin } from '@shadowright/sui';
import { namesChain } from '../environment.ts';
import { runOnce } from '../services.ts';

const OBSERVER_STARTS_IN_MS = 3000;

/** Reads `POLICY_FILE` as permits would. An observer is started only for a coin that the table lacks. */
export async function checkPolicyFile(env: Environment): Promise<void> {
  let observer: Running | undefined;
  const findCoin: FindCoin = async (type) => {
    const known = env.SUI_NETWORK === 'testnet' ? undefined : knownCoin(type);
    if (known || !namesChain(env)) return known;
    observer ??= await runOnce(['observer'], env);
    return coinFinder(observer, OBSERVER_STARTS_IN_MS)(type);
  };
  await readPolicyFile(readPermitsSettings(env).POLICY_FILE, 0, findCoin).finally(() => observer?.stop());
}
