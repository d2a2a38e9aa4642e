import { createECDH, createPrivateKey, hash, sign } from 'node:crypto';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { PasskeyKeypair } from '@mysten/sui/keypairs/passkey';
import { Secp256k1Keypair } from '@mysten/sui/keypairs/secp256k1';
import { Secp256r1Keypair } from '@mysten/sui/keypairs/secp256r1';
import { MultiSigPublicKey } from '@mysten/sui/multisig';
import { DAY } from '@shadowright/core';
import { syntheticKeypair, syntheticZkLogin } from '@shadowright/sandbox';
import { SimulatedClock, scratchFolder } from '@shadowright/shared/testing';
import { expect, it } from 'vitest';
import { answerChallenge, signIn } from '../../../../tests/support/callers.ts';
import { calls, startPermits } from '../../../../tests/support/permits.ts';
import { startWorld } from '../../../../tests/support/world.ts';
import { RECOVERY_KEY, recoveries } from '../recovery/streams.ts';

const OWNER = syntheticKeypair('owner');
const WALLET = OWNER.toSuiAddress();
const SIGN_INS = `/v1/wallets/${WALLET}/sign-ins`;

const sender = (call) => (body) => call('POST', '/v1/sign-in', { headers: {}, body });

/** A passkey on an authenticator in memory. */
function passkey() {
  const curve = createECDH('prime256v1');
  curve.setPrivateKey(hash('sha256', 'passkey', 'buffer'));
  const point = curve.getPublicKey();
  const [x, y, d] = [point.subarray(1, 33), point.subarray(33), curve.getPrivateKey()].map((part) =>
    part.toString('base64url'),
  );
  const key = createPrivateKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y, d } });
  const get = async (challenge) => {
    const authenticatorData = Buffer.alloc(37);
    const client = {
      type: 'webauthn.get',
      challenge: Buffer.from(challenge).toString('base64url'),
      origin: 'https://wallet.example',
    };
    const clientDataJSON = Buffer.from(JSON.stringify(client));
    const signature = sign(
      'sha256',
      Buffer.concat([authenticatorData, hash('sha256', clientDataJSON, 'buffer')]),
      key,
    );
    return { response: { authenticatorData, clientDataJSON, signature } };
  };
  return new PasskeyKeypair(curve.getPublicKey(null, 'compressed'), { get });
}

function twoOfThree(signers) {
  const keys = [new Ed25519Keypair(), new Secp256k1Keypair(), new Secp256r1Keypair()];
  const publicKeys = keys.map((key) => ({ publicKey: key.getPublicKey(), weight: 1 }));
  const multisig = MultiSigPublicKey.fromPublicKeys({ threshold: 2, publicKeys });
  const signPersonalMessage = async (message) => {
    const parts = await Promise.all(keys.slice(0, signers).map((key) => key.signPersonalMessage(message)));
    return { signature: multisig.combinePartialSignatures(parts.map(({ signature }) => signature)) };
  };
  return { toSuiAddress: () => multisig.toSuiAddress(), signPersonalMessage };
}

it("signs in with each of Sui's signature schemes, for the signer's wallet and message alone", async () => {
  const { call } = await startWorld();
  const send = sender(call);
  const signers = [
    OWNER,
    new Secp256k1Keypair(),
    new Secp256r1Keypair(),
    twoOfThree(2),
    passkey(),
    syntheticZkLogin('owner'),
  ];
  for (const signer of signers) {
    const { headers } = await signIn(call, signer);
    expect((await call('GET', '/v1/me', { headers })).body).toMatchObject({
      role: 'owner',
      address: signer.toSuiAddress(),
    });
    expect((await send(await answerChallenge(call, signer, '0xbad'))).status).toBe(401);
    const [first, second] = [await answerChallenge(call, signer), await answerChallenge(call, signer)];
    expect((await send({ ...first, signature: second.signature })).status).toBe(401);
  }
  expect((await send(await answerChallenge(call, twoOfThree(1)))).status).toBe(401);
});

it('says that a zkLogin signature needs the chain when no observer answers', async () => {
  const { call } = await startPermits();
  expect(await sender(call)(await answerChallenge(call, syntheticZkLogin('owner')))).toMatchObject({
    status: 503,
    body: { message: expect.stringContaining('needs the chain') },
  });
});

it('names the host from its settings, and takes a challenge once, unchanged and in time', async () => {
  const clock = new SimulatedClock({ start: Date.UTC(2027, 0, 4) });
  const { call, http } = await startPermits({
    clock,
    env: { HOST: '0.0.0.0', BOARD_URL: 'https://board.example/' },
  });
  const send = sender(call);
  const asked = await http.inject({
    method: 'POST',
    url: '/v1/sign-in/challenge',
    headers: { host: 'phish.example' },
    body: { address: WALLET },
  });
  expect(asked.json().message).toMatch(/^Sign in to Shadowright at board\.example\n.*Network: sandbox\n/s);

  const answer = await answerChallenge(call, OWNER);
  const message = answer.message.replace('Expires: 2027', 'Expires: 2037');
  const { signature } = await OWNER.signPersonalMessage(Buffer.from(message));
  expect((await send({ ...answer, message, signature })).status).toBe(401);
  for (const garbage of ['', 'AA==', '%%', 'BQ==', 'Aw=='])
    expect((await send({ ...answer, signature: garbage })).status).toBe(401);
  const raced = await Promise.all([send(answer), send(answer), send(answer)]);
  expect(raced.map(({ status }) => status).sort()).toEqual([200, 401, 401]);

  const late = await answerChallenge(call, OWNER);
  clock.advance(5 * 60_000);
  expect((await send(late)).body.message).toContain('expired');
});

it('lists sign-ins, and ends them by revocation, signing out or age', async () => {
  const clock = new SimulatedClock({ start: Date.UTC(2027, 0, 4) });
  const { call, teach } = await startPermits({ clock });
  await teach(calls('✓'), { wallet: WALLET });
  const [lost, leaving, phone] = [
    await signIn(call, OWNER, 'Lost'),
    await signIn(call, OWNER),
    await signIn(call, OWNER, 'Phone'),
  ];
  const status = async ({ headers }) => (await call('GET', '/v1/me', { headers })).status;
  await call('DELETE', `${SIGN_INS}/${lost.id}`, { headers: phone.headers });
  await call('DELETE', '/v1/sign-in', { headers: leaving.headers });
  expect(await Promise.all([lost, leaving, phone].map(status))).toEqual([401, 401, 200]);
  expect((await call('GET', SIGN_INS, { headers: phone.headers })).body.signIns).toMatchObject([
    { name: 'Phone', current: true },
  ]);
  clock.advance(30 * DAY);
  expect(await status(phone)).toBe(401);
});

it('ends every sign-in and challenge when the data goes back to a backup, which may lack a revocation', async () => {
  const env = { DATA_DIR: scratchFolder(), BOARD_URL: 'https://board.example/' };
  const before = await startPermits({ env });
  await before.teach(calls('✓'), { wallet: WALLET });
  const old = await signIn(before.call, OWNER);
  const answer = await answerChallenge(before.call, OWNER);
  await before.bus.put(recoveries, RECOVERY_KEY, { cause: 'backup', stage: 'due', at: 0 });
  await before.stop();

  const { call } = await startPermits({ env });
  const resume = async ({ headers }) =>
    (await call('POST', `/v1/wallets/${WALLET}/resume`, { headers })).status;
  expect([await resume(old), await resume(await signIn(call, OWNER))]).toEqual([401, 200]);
  expect((await sender(call)(answer)).body.message).toContain('expired');
});

it("lets strangers' sign-ins, valid or not, keep no watched wallet's owner out", async () => {
  const { call, teach } = await startPermits();
  await teach(calls('✓'), { wallet: WALLET });
  const send = sender(call);
  const forged = await answerChallenge(call, syntheticKeypair('stranger'), WALLET);
  const statuses = [];
  for (let count = 0; count <= 60; count++) {
    await send({ ...forged, signature: '' });
    statuses.push((await send(await answerChallenge(call, new Ed25519Keypair()))).status);
  }
  expect(statuses.slice(-2)).toEqual([200, 429]);
  const { headers } = await signIn(call, OWNER);
  expect((await call('POST', `/v1/wallets/${WALLET}/pause`, { headers })).body.paused).toBe(true);
});
