import { addressOf } from '@shadowright/core/testing';
import { describe, expect, it } from 'vitest';
import { calls, startPermits, WALLET } from '../../../../tests/support/permits.ts';

const OTHER = addressOf('other');
const route = (name, wallet = WALLET) => `/v1/wallets/${wallet}/${name}`;
const OWNER_ONLY = [
  ['POST', route('resume')],
  ['POST', route('renew')],
  ['POST', route('token')],
  ['GET', route('prediction')],
  ['PUT', route('policy')],
  ['DELETE', route('policy')],
];

async function start(env) {
  const running = await startPermits({ env });
  await running.teach(calls('✓'));
  await running.teach(calls('✓'), { wallet: OTHER });
  const status = async (method, url, headers) =>
    (await running.http.inject({ method, url, headers })).statusCode;
  return { ...running, status };
}

describe('on loopback', () => {
  it("needs no token to read or pause, and the owner's to loosen or unseal", async () => {
    const { status } = await start();
    expect([await status('GET', route('board')), await status('POST', route('pause'))]).toEqual([200, 200]);
    for (const [method, url] of OWNER_ONLY) expect([url, await status(method, url)]).toEqual([url, 401]);
  });

  it('refuses a foreign Host or Origin, a wrong token, and a caller behind a proxy', async () => {
    const { status } = await start();
    const board = (headers) => status('GET', route('board'), headers);
    expect(await board({ host: 'rebound.example' })).toBe(403);
    expect(await board({ host: 'localhost:1', origin: 'http://localhost:2' })).toBe(403);
    expect(await board({ host: 'localhost:1', origin: 'http://localhost:1' })).toBe(200);
    expect(await board({ authorization: 'Bearer guess' })).toBe(401);
    expect(await board({ 'x-forwarded-for': '192.0.2.1' })).toBe(401);
  });
});

it('needs a token for every route of the API on any other address', async () => {
  const { status, call } = await start({ HOST: '0.0.0.0' });
  const { paths } = (await call('GET', '/openapi.json')).body;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method, path]),
  );
  expect(routes.length).toBeGreaterThan(15);
  for (const [method, path] of routes.filter(([, path]) => path !== '/.well-known/jwks.json')) {
    expect([path, await status(method, path.replace('{address}', WALLET))]).toEqual([path, 401]);
  }
});

it("lets an agent's token read its own wallet's licences and check, and nothing else", async () => {
  const { status, call } = await start();
  const { token } = (await call('POST', route('token'))).body;
  const headers = { authorization: `Bearer ${token}` };
  expect(await status('GET', route('board'), headers)).toBe(200);
  expect(await status('GET', `/v1/events?follow=false&wallet=${WALLET}`, headers)).toBe(200);
  expect((await call('POST', route('check'), { headers, body: { transaction: '' } })).body.verdict).toBe(
    'deny',
  );
  const forbidden = [
    ...OWNER_ONLY,
    ['GET', route('board', OTHER)],
    ['GET', `${route('board', OTHER)}?wallet=${WALLET}`],
    ['GET', route('memories')],
    ['GET', '/v1/wallets'],
    ['GET', '/v1/events'],
    ['POST', route('pause')],
  ];
  for (const [method, url] of forbidden)
    expect([url, await status(method, url, headers)]).toEqual([url, 403]);
  const borrowed = { authorization: `Bearer ${token.replace(WALLET, OTHER)}` };
  expect(await status('GET', route('board', OTHER), borrowed)).toBe(401);
});

it('refuses requests past the limits of size and rate', async () => {
  const { call } = await start({ CHECKS_PER_MINUTE: '2' });
  const check = async (transaction) => (await call('POST', route('check'), { body: { transaction } })).status;
  expect([await check('A'.repeat(300_000)), await check(''), await check('')]).toEqual([413, 200, 429]);
});
