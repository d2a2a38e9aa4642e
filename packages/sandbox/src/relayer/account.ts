import { randomBytes } from 'node:crypto';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { sha256 } from '@shadowright/core';
import { Keyring } from '@shadowright/shared/settings';

/** The one account that the sandbox relayer knows. */
export interface Account {
  id: string;
  owner: string;
  packageId: string;
  /** The delegate's seed, in hex. */
  secret: string;
  publicKey: string;
  delegateAddress: string;
}

export function openAccount(dataDir: string | undefined): Account {
  const secret = dataDir ? new Keyring(dataDir).secret('relayer-delegate') : randomBytes(32).toString('hex');
  const key = Ed25519Keypair.fromSecretKey(Buffer.from(secret, 'hex')).getPublicKey();
  const publicKey = Buffer.from(key.toRawBytes()).toString('hex');
  return {
    id: `0x${sha256(`sandbox account of ${publicKey}`)}`,
    owner: `0x${sha256(`sandbox owner of ${publicKey}`)}`,
    packageId: `0x${sha256('sandbox package')}`,
    secret,
    publicKey,
    delegateAddress: key.toSuiAddress(),
  };
}
