import type { Grant, Network, SigningKey } from '@shadowright/core';
import { SignJWT } from 'jose';

/** Ed25519 is deterministic, so one grant always gives the same token, on any replica. */
export function grantToken(
  grant: Omit<Grant, 'entry'>,
  wallet: string,
  network: Network,
  key: SigningKey,
): Promise<string> {
  return new SignJWT({ network, digest: grant.digest, policy: grant.policyId })
    .setProtectedHeader({ alg: 'EdDSA', typ: 'shadowright-grant+jwt', kid: key.publicKey })
    .setIssuer('shadowright')
    .setSubject(wallet)
    .setIssuedAt(new Date(grant.at))
    .setExpirationTime(new Date(grant.expiresAt))
    .sign(key.privateKey);
}

export function publishedKeys({ publicKey }: SigningKey): { keys: Record<string, string>[] } {
  return { keys: [{ kty: 'OKP', crv: 'Ed25519', alg: 'EdDSA', use: 'sig', kid: publicKey, x: publicKey }] };
}
