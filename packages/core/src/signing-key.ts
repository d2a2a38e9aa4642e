import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';

const ED25519_PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

export interface SigningKey {
  privateKey: KeyObject;
  /** The raw Ed25519 public key, in Base64url. */
  publicKey: string;
}

export function signingKeyFromSeed(seed: Uint8Array): SigningKey {
  const key = Buffer.concat([ED25519_PKCS8_PREFIX, seed]);
  const privateKey = createPrivateKey({ key, format: 'der', type: 'pkcs8' });
  return { privateKey, publicKey: privateKey.export({ format: 'jwk' }).x as string };
}

export function signText(key: SigningKey, text: string): string {
  return sign(null, Buffer.from(text), key.privateKey).toString('base64url');
}

/** Nearly every call names the same key as the one before, and parsing it costs half as much as verifying. */
let lastKey: { raw: string; key: KeyObject } | undefined;

export function isSignedBy(publicKey: string, text: string, signature: string): boolean {
  try {
    if (lastKey?.raw !== publicKey) {
      const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: publicKey }, format: 'jwk' });
      lastKey = { raw: publicKey, key };
    }
    return verify(null, Buffer.from(text), lastKey.key, Buffer.from(signature, 'base64url'));
  } catch {
    return false;
  }
}
