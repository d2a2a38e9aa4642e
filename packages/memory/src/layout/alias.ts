import { createCipheriv, createDecipheriv, createSecretKey, hkdfSync, type KeyObject } from 'node:crypto';
import type { Network } from '@shadowright/core';

// The relayer writes each namespace's name on Sui, in the clear. So a name holds an alias in place of the address:
// AES key wrap (RFC 3394), which gives one alias for each wallet, and which only the key's holder can reverse.
const CIPHER = 'id-aes256-wrap';
const STANDARD_IV = Buffer.alloc(8, 0xa6);

export function aliasKeyOf(delegateSeed: Uint8Array, network: Network): KeyObject {
  return createSecretKey(
    Buffer.from(hkdfSync('sha256', delegateSeed, network, 'shadowright wallet alias', 32)),
  );
}

export function aliasOf(key: KeyObject, wallet: string): string {
  return createCipheriv(CIPHER, key, STANDARD_IV).update(wallet.slice(2), 'hex').toString('base64url');
}

/** Undefined for an alias that another key made. */
export function walletBehind(key: KeyObject, alias: string): string | undefined {
  // The first release named namespaces by the address itself.
  if (/^0x[0-9a-f]{64}$/.test(alias)) return alias;
  try {
    return `0x${createDecipheriv(CIPHER, key, STANDARD_IV).update(alias, 'base64url').toString('hex')}`;
  } catch {
    return undefined;
  }
}
