import { addressOf } from '@shadowright/core/testing';
import { expect, it } from 'vitest';
import { addAgent, bearer } from '../../../../tests/support/callers.ts';
import { calls, startPermits, WALLET } from '../../../../tests/support/permits.ts';

const OTHER = addressOf('other');
const route = (name, wallet = WALLET) => `/v1/wallets/${wallet}/${name}`;

async function start(env) {
  const running = await startPermits({ env });
  await running.teach(calls('✓'));
  await running.teach(calls('✓'), { wallet: OTHER });
  const send = (method, url, headers) => running.http.inject({ method, url, headers });
  const status = async (...request) => (await send(...request)).statusCode;
  return { ...running, send, status, operator: bearer(running.keys.secret('owner-token')) };
}

it('needs a token on loopback too, and says how to give one', async () => {
  const { send } = await start();
  const challenge = async (headers) => {
    const answer = await send('GET', route('board'), headers);
    return [answer.statusCode, answer.headers['www-authenticate']];
  };
  expect(await challenge({})).toEqual([401, 'Bearer realm="shadowright"']);
  expect(await challenge(bearer('guess'))).toEqual([
    401,
    'Bearer realm="shadowright", error="invalid_token"',
  ]);
});

it('gives metrics to the operator and to Prometheus, whose token opens nothing else', async () => {
  const { status, call, keys, operator } = await start();
  const prometheus = bearer(keys.secret('metrics-token'));
  const callers = [{}, (await addAgent(call, WALLET)).headers, operator, prometheus];
  expect(await Promise.all(callers.map((headers) => status('GET', '/metrics', headers)))).toEqual([
    401, 401, 200, 200,
  ]);
  expect(await status('GET', '/%6detrics', {})).toBe(401);
  expect([await status('GET', '/v1/wallets', prometheus), await status('GET', '/readyz', {})]).toEqual([
    401, 200,
  ]);
});

it("refuses a foreign Host or Origin on loopback, unless it is BOARD_URL's", async () => {
  const { status, operator } = await start({ BOARD_URL: 'https://board.example' });
  const board = (headers) => status('GET', route('board'), { ...operator, ...headers });
  expect(await board({ host: 'rebound.example' })).toBe(403);
  expect(await board({ host: 'localhost:1', origin: 'http://localhost:2' })).toBe(403);
  expect(await board({ host: 'localhost:1', origin: 'http://localhost:1' })).toBe(200);
  expect(await board({ host: 'board.example', origin: 'https://board.example' })).toBe(200);
});

it("keeps an agent's token to its wallet and its role, however it is altered", async () => {
  const { status, call } = await start();
  const { token, headers } = await addAgent(call, WALLET);
  expect(await status('GET', route('board', WALLET.toUpperCase()), headers)).toBe(200);
  expect(await status('GET', `${route('board', OTHER)}?wallet=${WALLET}`, headers)).toBe(403);
  expect(await status('GET', `/v1/events?wallet=${OTHER}`, headers)).toBe(403);
  expect(await status('GET', route('board', 'shop.sui'), headers)).toBe(403);
  expect(await status('GET', route('board', OTHER), bearer(token.replace(WALLET, OTHER)))).toBe(401);
  expect(await status('POST', route('resume'), bearer(token.replace('agent', 'owner')))).toBe(401);
});

it("counts each token's requests apart, and never a stranger's or a pause", async () => {
  const { call, status, operator } = await start({ CHECKS_PER_MINUTE: '2', REQUESTS_PER_MINUTE: '1' });
  const [looping, other] = [await addAgent(call, WALLET), await addAgent(call, WALLET)];
  const check = async ({ headers }, transaction = '') =>
    (await call('POST', route('check'), { headers, body: { transaction } })).status;
  for (let round = 0; round < 3; round++) expect(await check({ headers: {} })).toBe(401);
  expect([await check(looping, 'A'.repeat(300_000)), await check(looping), await check(looping)]).toEqual([
    413, 200, 429,
  ]);
  expect(await check(other)).toBe(200);

  const board = () => status('GET', route('board'), operator);
  expect([await board(), await board(), await status('POST', route('pause'), operator)]).toEqual([
    200, 429, 200,
  ]);
});
