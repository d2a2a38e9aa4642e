import type { SealKeys, SigningKey } from '@shadowright/core';
import type { ServiceContext } from '@shadowright/shared';
import { Credentials } from './access/credentials.ts';
import { Repeats } from './check/repeats.ts';
import { coinFinder } from './policy/find-coin.ts';
import { type PolicyFile, readPolicyFile } from './policy/policy-file.ts';
import { openRecovery } from './recovery/recovery.ts';
import type { Recovery } from './recovery/streams.ts';
import { readPermitsSettings, type Settings } from './settings.ts';
import { type Directory, mirrorDirectory } from './wallets/directory.ts';
import { Wallets } from './wallets/wallets.ts';

const OBSERVER_STARTS_IN_MS = 30_000;

/** The parts of one replica. Only `main.ts` and the list of routes hold them all. */
export interface Parts extends ServiceContext {
  settings: Settings;
  sealKeys: SealKeys;
  grantKey: SigningKey;
  policyFile: PolicyFile;
  recovery: Recovery | undefined;
  wallets: Wallets;
  directory: Directory;
  repeats: Repeats;
  credentials: Credentials;
}

/** The parts that one job uses. */
export type Needs<Name extends keyof Parts> = Pick<Parts, Name>;

export async function openParts(context: ServiceContext): Promise<Parts> {
  const { clock, env, keys } = context;
  const settings = readPermitsSettings(env);
  const policyFile = await readPolicyFile(
    settings.POLICY_FILE,
    clock.now(),
    coinFinder(context, OBSERVER_STARTS_IN_MS),
  );
  const recovery = await openRecovery(context);
  const sealKeys = keys.sealKeys();
  return {
    ...context,
    settings,
    sealKeys,
    grantKey: keys.signingKey('grant-signing'),
    policyFile,
    recovery,
    repeats: context.forgotten.clearOnForgetting(new Repeats()),
    wallets: new Wallets({ ...context, policyFile, recovery, sealKeys }),
    credentials: await Credentials.open({ ...context, recovery }),
    directory: await mirrorDirectory(context),
  };
}
