import { SessionKey } from '@mysten/seal';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { describe, expect, it } from 'vitest';
import { walrusSettingsOf } from '../settings.ts';
import { sessionHeader, signedHeaders } from './signing.ts';
import vector from './signing-vector.json' with { type: 'json' };

const { signingKey, delegate, accountId } = walrusSettingsOf({
  MEMWAL_PRIVATE_KEY: vector.delegateSeedHex,
  MEMWAL_ACCOUNT_ID: vector.accountId,
  MEMWAL_SERVER_URL: 'http://127.0.0.1',
});

describe("the makers' SDK and this client", () => {
  it.each(vector.requests)('sign $name alike', ({ timestamp, signature, ...request }) => {
    expect(signedHeaders(signingKey, accountId, { ...request, now: timestamp * 1000 + 999 })).toEqual({
      'x-public-key': vector.publicKeyHex,
      'x-signature': signature,
      'x-timestamp': timestamp,
      'x-nonce': request.nonce,
      'x-account-id': vector.accountId,
    });
  });

  it('make the same Seal session', async () => {
    const { ephemeralSeedHex, packageId, creationTimeMs, header } = vector.sealSession;
    const throwaway = Ed25519Keypair.fromSecretKey(Buffer.from(ephemeralSeedHex, 'hex'));
    expect(await sessionHeader(delegate, throwaway, packageId, creationTimeMs)).toBe(header);
  });

  it('agree with Seal on what the delegate signs', async () => {
    const header = await sessionHeader(
      delegate,
      new Ed25519Keypair(),
      vector.sealSession.packageId,
      Date.now(),
    );
    const session = JSON.parse(Buffer.from(header, 'base64'));
    const message = SessionKey.import(session, {}).getPersonalMessage();
    expect(
      await delegate.getPublicKey().verifyPersonalMessage(message, session.personalMessageSignature),
    ).toBe(true);
  });
});
