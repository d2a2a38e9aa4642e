import type { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { type SigningKey, sha256, signText } from '@shadowright/core';

const SESSION_MINUTES = 5;
/** Seal takes a session for expired a little early. */
export const SESSION_USE_MS = 270_000;

export interface UnsignedRequest {
  method: string;
  /** With its query, exactly as it is sent. */
  path: string;
  body: string;
  /** New for every attempt. */
  nonce: string;
  now: number;
}

export function signedHeaders(
  key: SigningKey,
  accountId: string,
  request: UnsignedRequest,
): Record<string, string> {
  const { method, path, body, nonce, now } = request;
  const timestamp = `${Math.floor(now / 1000)}`;
  return {
    'x-public-key': hex(key.publicKey),
    'x-signature': hex(signText(key, [timestamp, method, path, sha256(body), nonce, accountId].join('.'))),
    'x-timestamp': timestamp,
    'x-nonce': nonce,
    'x-account-id': accountId,
  };
}

/** The `x-seal-session` header, with which the relayer can decrypt for five minutes. Never log it. */
export async function sessionHeader(
  delegate: Ed25519Keypair,
  throwaway: Ed25519Keypair,
  packageId: string,
  now: number,
): Promise<string> {
  const from = new Date(now).toISOString().slice(0, 19).replace('T', ' ');
  const message = `Accessing keys of package ${packageId} for ${SESSION_MINUTES} mins from ${from} UTC, session key ${throwaway.getPublicKey().toBase64()}`;
  const session = {
    address: delegate.toSuiAddress(),
    packageId,
    creationTimeMs: now,
    ttlMin: SESSION_MINUTES,
    personalMessageSignature: (await delegate.signPersonalMessage(Buffer.from(message))).signature,
    sessionKey: throwaway.getSecretKey(),
  };
  return Buffer.from(JSON.stringify(session)).toString('base64');
}

function hex(base64url: string): string {
  return Buffer.from(base64url, 'base64url').toString('hex');
}
