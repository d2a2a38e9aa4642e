import { TransactionDataBuilder } from '@mysten/sui/transactions';
import { normalizeSuiAddress } from '@mysten/sui/utils';
import { createLocalJWKSet, type JSONWebKeySet, jwtVerify } from 'jose';
import type { Network } from './types.ts';

export interface GrantExpectation {
  wallet: string;
  network: Network;
  transaction: Uint8Array;
  /** What `/.well-known/jwks.json` gives. Pin it where the path to Shadowright is not trusted. */
  keys: { keys: object[] };
  now?: number | undefined;
}

export interface VerifiedGrant {
  digest: string;
  policy: string;
  expiresAt: number;
}

/**
 * Throws unless the token is an unexpired grant, by one of these keys, for exactly these bytes.
 *
 * @example await verifyGrant(answer.grant.token, { wallet, network: 'mainnet', transaction, keys });
 */
export async function verifyGrant(token: string, expected: GrantExpectation): Promise<VerifiedGrant> {
  const { payload } = await jwtVerify(token, createLocalJWKSet(expected.keys as JSONWebKeySet), {
    algorithms: ['EdDSA'],
    typ: 'shadowright-grant+jwt',
    issuer: 'shadowright',
    subject: normalizeSuiAddress(expected.wallet),
    requiredClaims: ['exp'],
    currentDate: new Date(expected.now ?? Date.now()),
  });
  const digest = TransactionDataBuilder.getDigestFromBytes(expected.transaction);
  if (payload.network !== expected.network)
    throw new Error(`The grant is for ${payload.network}, not ${expected.network}.`);
  if (payload.digest !== digest) throw new Error('The grant is for another transaction.');
  return { digest, policy: `${payload.policy}`, expiresAt: Number(payload.exp) * 1000 };
}
