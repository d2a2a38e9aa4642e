import { createPublicKey } from 'node:crypto';
import { SUI } from '@shadowright/core';
import { syntheticKeypair } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { jwtVerify } from 'jose';
import { expect, it } from 'vitest';
import { addAgent, signIn } from '../../../../tests/support/callers.ts';
import { calls, WALLET as OTHER, startPermits } from '../../../../tests/support/permits.ts';
import { startPushService } from '../../../../tests/support/push-service.ts';
import { RECOVERY_KEY, recoveries } from '../recovery/streams.ts';
import { isPushService } from './push-services.ts';

const OWNER = syntheticKeypair('owner');
const WALLET = OWNER.toSuiAddress();
const at = (path) => `/v1/wallets/${WALLET}/${path}`;

async function subscribed() {
  const service = await startPushService();
  const env = { DATA_DIR: scratchFolder(), PUSH_ORIGINS: `${service.origin}/` };
  const running = await startPermits({ env });
  await running.teach(calls('✓'), { wallet: WALLET });
  const phone = await signIn(running.call, OWNER);
  const subscribe = (body) => running.call('POST', at('push'), { headers: phone.headers, body });
  await subscribe(service.subscription);
  const listed = async () => (await running.call('GET', at('push'))).body;
  return { ...running, env, service, phone, subscribe, listed };
}

it('tells the owner of a new sign-in, a new agent and a raised limit, and of no other wallet', async () => {
  const { call, teach, service, listed } = await subscribed();
  await teach(calls('✓'));
  await addAgent(call, OTHER);
  const cap = (amount) =>
    call('PUT', at('policy'), { body: { categories: { swap: { amountCaps: { [SUI]: amount } } } } });
  await cap('5000000000');
  await cap('4000000000');
  await call('POST', at('pause'));
  await signIn(call, OWNER, 'Laptop');
  await addAgent(call, WALLET, 'Helper');
  await cap('6000000000');
  await expect.poll(service.kinds).toEqual(['agent-added', 'policy', 'signed-in']);
  expect(service.messages.map(({ body }) => body).join()).toMatch(
    /^(?=.*"Laptop")(?=.*"Helper")(?=.*more in swap\.)/,
  );

  const { publicKey } = await listed();
  const [, token, key] = /^vapid t=(.*), k=(.*)$/.exec(service.authorizations[0]);
  const point = Buffer.from(publicKey, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  await jwtVerify(token, createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } }), {
    audience: service.origin,
  });
  expect(key).toBe(publicKey);
});

it('tries again when the push service fails, and drops a subscription that is gone', async () => {
  const { call, service, listed } = await subscribed();
  service.answer(503, 201, 410);
  await addAgent(call, WALLET);
  await expect.poll(service.kinds).toEqual(['agent-added']);
  await addAgent(call, WALLET);
  await expect.poll(listed).toMatchObject({ subscriptions: [] });
});

it('keeps one subscription for a browser, and ends it with its sign-in', async () => {
  const { call, service, phone, subscribe, listed } = await subscribed();
  await subscribe({ ...service.subscription, name: 'Phone' });
  expect((await listed()).subscriptions).toEqual([
    { id: expect.any(String), name: 'Phone', createdAt: expect.any(Number) },
  ]);
  await call('DELETE', at(`sign-ins/${phone.id}`));
  expect((await listed()).subscriptions).toEqual([]);
});

it('warns of what a backup may lack, in a last notice, on the first screen and on resuming', async () => {
  const { service, env, bus, stop } = await subscribed();
  await bus.put(recoveries, RECOVERY_KEY, { cause: 'backup', stage: 'due', at: 0 });
  await stop();
  const { call } = await startPermits({ env });
  const warning = expect.stringContaining('Limits that you set recently may be missing');
  await expect.poll(() => service.messages).toMatchObject([{ kind: 'paused', body: warning }]);
  await expect.poll(async () => (await call('GET', at('push'))).body.subscriptions).toEqual([]);
  expect((await call('GET', at('overview'))).body.blockers[0]).toMatchObject({ message: warning });
  expect((await call('POST', at('resume'))).body).toMatchObject({ paused: false, warning });
  await call('POST', at('pause'));
  expect((await call('POST', at('resume'))).body).not.toHaveProperty('warning');
});

it('refuses an endpoint that the operator has not named, and keys that are no keys', async () => {
  const { service, subscribe } = await subscribed();
  const unnamed = await startPushService();
  expect((await subscribe(unnamed.subscription)).body.message).toContain('PUSH_ORIGINS');
  const keys = { ...service.subscription.keys, p256dh: Buffer.alloc(65, 4).toString('base64url') };
  expect((await subscribe({ ...service.subscription, keys })).status).toBe(400);
});

it.each([
  ['https://fcm.googleapis.com/fcm/send/a', true],
  ['https://updates.push.services.mozilla.com/wpush/v2/a', true],
  ['https://web.push.apple.com/a', true],
  ['https://wns2-par02p.notify.windows.com/w/?token=a', true],
  ['http://fcm.googleapis.com/a', false],
  ['https://fcm.googleapis.com:8443/a', false],
  ['https://fcm.googleapis.com.example/a', false],
  ['https://fcm.googleapis.com@push.example/a', false],
  ['https://notpush.apple.com/a', false],
  ['https://push.example/.push.apple.com', false],
])("takes %s for a browser's push service: %s", (endpoint, isOne) => {
  expect(isPushService(endpoint, [])).toBe(isOne);
});
