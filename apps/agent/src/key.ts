import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { decodeSuiPrivateKey, type Signer } from '@mysten/sui/cryptography';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { Secp256k1Keypair } from '@mysten/sui/keypairs/secp256k1';
import { Secp256r1Keypair } from '@mysten/sui/keypairs/secp256r1';
import { InputError } from '@shadowright/core';
import { Keyring, readTextFile } from '@shadowright/shared/settings';
import { type Pairing, pairingFile } from './pairing.ts';
import type { Options } from './settings.ts';

const KEY = 'agent-key';
const KEYPAIRS = { ED25519: Ed25519Keypair, Secp256k1: Secp256k1Keypair, Secp256r1: Secp256r1Keypair };

/** The key that it was given, or else its own, which is made on first use. */
export function loadKey(options: Options, pairing?: Pairing): Signer {
  const { data, keyFile = pairing?.keyFile } = options;
  if (keyFile) return readGivenKey(keyFile);
  // A new key would be a stranger to the allowances that name the old one.
  if (existsSync(pairingFile(data)) && !existsSync(join(data, KEY)))
    throw new InputError(
      `${join(data, KEY)} is missing. Put it back, or give --key-file. To start afresh, revoke this agent's allowances in the board and delete ${data}.`,
    );
  return Ed25519Keypair.fromSecretKey(Buffer.from(new Keyring(data).secret(KEY), 'hex'));
}

function readGivenKey(path: string): Signer {
  const text = readTextFile(path).trim();
  try {
    const { scheme, secretKey } = decodeSuiPrivateKey(text);
    return KEYPAIRS[scheme as keyof typeof KEYPAIRS].fromSecretKey(secretKey);
  } catch {
    // The decoder's own message would quote the key.
    throw new InputError(`${path} should hold one private key that starts with "suiprivkey".`);
  }
}
