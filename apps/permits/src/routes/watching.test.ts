import { addressOf, anAction } from '@shadowright/core/testing';
import { syntheticKeypair } from '@shadowright/sandbox';
import { expect, it } from 'vitest';
import { signIn } from '../../../../tests/support/callers.ts';
import { calls, startPermits, WALLET } from '../../../../tests/support/permits.ts';

async function ownerAt({ call }, name) {
  const { address, headers } = await signIn(call, syntheticKeypair(name));
  return {
    address,
    get: async (path) => (await call('GET', path, { headers })).body,
    watch: async (wallet = address) =>
      (await call('POST', '/v1/wallets', { headers, body: { address: wallet } })).status,
    unwatch: () => call('DELETE', `/v1/wallets/${address}`, { headers }),
  };
}

it("lets an owner watch their wallet only if the operator allows it, or to undo the owner's own stop", async () => {
  const running = await startPermits();
  const owner = await ownerAt(running, 'owner');
  expect([await owner.watch(), (await owner.get('/v1/me')).mayWatch]).toEqual([403, false]);
  await running.call('POST', '/v1/wallets', { body: { address: owner.address } });
  await owner.unwatch();
  expect(await owner.watch()).toBe(200);
  await running.call('DELETE', `/v1/wallets/${owner.address}`);
  await owner.unwatch();
  expect(await owner.watch()).toBe(403);
});

it('lets owners watch their own wallets while there is room, and see only those', async () => {
  const running = await startPermits({ env: { OWNERS_MAY_WATCH: 'true', MAX_WALLETS: '2' } });
  await running.teach(calls('✓'));
  const [first, second] = [await ownerAt(running, 'first'), await ownerAt(running, 'second')];
  expect([await first.watch(second.address), await first.watch(), await second.watch()]).toEqual([
    403, 200, 403,
  ]);
  expect(await first.get('/v1/wallets')).toMatchObject({ total: 1, wallets: [{ address: first.address }] });
  expect(await first.get('/v1/status')).toMatchObject({ role: 'owner', wallets: 1, credits: null });
  expect(await second.get('/v1/wallets')).toEqual({ total: 0, wallets: [] });
});

it('asks about an address that lacks a digit, or is an Ethereum one, and watches nobody', async () => {
  const { call } = await startPermits();
  const answer = async (address) => (await call('POST', '/v1/wallets', { body: { address } })).body.message;
  expect(await answer(WALLET.slice(0, -1))).toMatch(/^Is part of this address missing\? It has 63/);
  expect(await answer(WALLET.slice(0, 42))).toMatch(/^Is this an Ethereum address\?/);
  expect((await call('GET', '/v1/wallets')).body.total).toBe(0);
});

it("keeps the operator's label and the owner's names through a stop and a new start", async () => {
  const { call, teach, board } = await startPermits({ env: { WATCH: `${WALLET}=Savings` } });
  const names = `/v1/wallets/${WALLET}/names`;
  const restart = async () => {
    await call('DELETE', `/v1/wallets/${WALLET}`);
    return (await call('POST', '/v1/wallets', { body: { address: WALLET } })).body.name;
  };
  await expect.poll(board).toMatchObject({ name: 'Savings' });
  expect(await restart()).toBe('Savings');

  const action = anAction('transfer');
  await teach([{ action }]);
  await call('PUT', `${names}/${WALLET}`, { body: { name: 'Rent' } });
  await call('PUT', `${names}/${action.target}`, { body: { name: 'Landlord' } });
  expect(await restart()).toBe('Rent');
  expect((await call('GET', '/v1/wallets?search=rent')).body.total).toBe(1);
  expect((await call('GET', names)).body).toEqual({
    names: { [WALLET]: 'Rent', [action.target]: 'Landlord' },
    recipients: [action.target],
  });
  expect((await call('PUT', `${names}/${addressOf('twin')}`, { body: { name: 'landlord' } })).status).toBe(
    409,
  );
  expect((await call('DELETE', `${names}/${action.target}`)).body.names).toEqual({ [WALLET]: 'Rent' });
});
