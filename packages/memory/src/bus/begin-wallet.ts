import { InputError } from '@shadowright/core';
import {
  ARCHIVE_KEY,
  arrivals,
  origins,
  type ServiceContext,
  startWatching,
  surveys,
} from '@shadowright/shared';
import { walrusSettingsOf } from '../settings.ts';

/**
 * Starts watching a wallet, unless Walrus may have a history of it. Then the judge takes over: it restores
 * that history first, if there is one. False if the wallet is not watched yet. It makes no call to the relayer.
 */
export async function beginWallet(
  context: ServiceContext,
  wallet: string,
  name: string | null,
): Promise<boolean> {
  const { bus, clock } = context;
  // In this order: the survey is written after its arrivals, and an arrival is removed after its origin.
  const isSurveyed = await hasSurvey(context);
  const arrival = await bus.get(arrivals, wallet);
  if (arrival?.importing)
    throw new InputError(`The import of ${wallet} has not finished. Run "shadowright import" again.`);
  if (arrival || !(isSurveyed || (await bus.get(origins, wallet)))) {
    await bus.put(arrivals, wallet, { wallet, name, importing: null });
    return false;
  }
  await startWatching(bus, wallet, clock.now(), name);
  return true;
}

/** Whether every wallet on Walrus is known to the bus. True where there is no Walrus. */
export async function hasSurvey({ bus, env }: ServiceContext): Promise<boolean> {
  const settings = walrusSettingsOf(env);
  return !settings || (await bus.get(surveys, ARCHIVE_KEY))?.accountId === settings.accountId;
}
