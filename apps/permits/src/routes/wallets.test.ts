import { addressOf, anAction } from '@shadowright/core/testing';
import { expect, it } from 'vitest';
import { calls, startPermits, WALLET } from '../../../../tests/support/permits.ts';

it('watches a wallet in any spelling, lists it, and keeps its board once unwatched', async () => {
  const { call } = await startPermits();
  const address = `0x${'ab'.padStart(64, '0')}`;
  expect((await call('POST', '/v1/wallets', { body: { address: ' 0xAB ' } })).body.address).toBe(address);
  expect((await call('GET', '/v1/wallets')).body).toMatchObject({
    total: 1,
    wallets: [{ address, synthetic: true }],
  });
  await call('DELETE', '/v1/wallets/0xab');
  await expect.poll(async () => (await call('GET', '/v1/wallets')).body.total).toBe(0);
  expect((await call('GET', '/v1/wallets/0xab/board')).body).toMatchObject({ watching: false, memories: 0 });
});

it('names the cause of a bad request', async () => {
  const { call } = await startPermits();
  const answer = (status, message) => ({
    status,
    body: { error: expect.any(String), message: expect.stringMatching(message) },
  });
  expect(await call('POST', '/v1/wallets', { body: { address: '0x12g' } })).toEqual(
    answer(400, /"g" is not a hex digit/),
  );
  expect(await call('POST', '/v1/wallets', { body: {} })).toEqual(answer(400, /^address: /));
  expect(await call('GET', '/v1/wallets?limit=0')).toEqual(answer(400, /^limit: /));
  expect(await call('GET', '/v1/wallets/0x1/board')).toEqual(answer(404, /is not watched/));
  expect(await call('GET', '/v1/wallets/shop.sui/board')).toEqual(answer(503, /No service answered/));
});

it('searches and pages the wallets, most recently active first', async () => {
  const { call, teach } = await startPermits();
  const wallets = ['a', 'b', 'c'].map(addressOf);
  for (const [index, wallet] of wallets.entries()) await teach(calls('✓', 1000 + index), { wallet });
  const list = async (query) =>
    (await call('GET', `/v1/wallets?${query}`)).body.wallets.map(({ address }) => address);
  await expect.poll(() => list('limit=2')).toEqual([wallets[2], wallets[1]]);
  await expect.poll(() => list('offset=2')).toEqual([wallets[0]]);
  expect(await list(`search=${wallets[1].slice(9, 20).toUpperCase()}`)).toEqual([wallets[1]]);
});

it('pages and filters the memories, newest first', async () => {
  const { call, teach } = await startPermits();
  await teach([...calls('✓✗✓✗✗'), { action: anAction('swap'), predicted: null }]);
  const page = async (query) => {
    const { memories, next } = (await call('GET', `/v1/wallets/${WALLET}/memories?${query}`)).body;
    return [memories.map(({ seq }) => seq), next];
  };
  expect(await page('category=stake&verdict=miss&limit=2')).toEqual([[5, 4], 4]);
  expect(await page('category=stake&verdict=miss&limit=2&before=4')).toEqual([[2], null]);
  const [latest] = (await call('GET', `/v1/wallets/${WALLET}/memories?limit=1`)).body.memories;
  expect(latest).toMatchObject({
    verdict: 'miss',
    timing: 'replayed',
    amount: { text: '1 SUI' },
    walrus: 'off',
  });
});
