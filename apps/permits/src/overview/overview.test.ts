import { DAY, SUI } from '@shadowright/core';
import { COINS, ONE_SUI, RECIPIENTS } from '@shadowright/sandbox';
import { runForTest } from '@shadowright/shared/testing';
import { expect, it } from 'vitest';
import { tenant } from '../../../../tests/support/allowances.ts';
import { busyOwner, LANDLORD, pay, ROUTINES } from '../../../../tests/support/busy-owner.ts';
import { addAgent } from '../../../../tests/support/callers.ts';
import { apiOf, calls, startPermits, WALLET } from '../../../../tests/support/permits.ts';
import { startPushService } from '../../../../tests/support/push-service.ts';
import { gist, LOOP, startWorld } from '../../../../tests/support/world.ts';

const PAYMENT = { do: 'send', to: RECIPIENTS.savings, amount: 5n * ONE_SUI };
const overviewOf = (owner) => async () => (await owner.route('GET', 'overview')).body;
const kinds = (list) => list.map(({ kind }) => kind);

it("shows a licence's round as open, granted, done and paused, as check finds it", async () => {
  const world = await startWorld();
  const owner = await world.owner('payer', () => [PAYMENT]);
  const overview = overviewOf(owner);
  const allowed = {
    action: { target: RECIPIENTS.savings },
    chore: null,
    most: [{ coin: SUI, text: '5 SUI' }],
  };
  await expect
    .poll(overview)
    .toMatchObject({ blockers: [], permissions: [{ ...allowed, state: 'now' }], notices: [] });

  const bytes = world.chain.bytes(owner.address, PAYMENT);
  const { digest } = await owner.check(bytes);
  expect(await overview()).toMatchObject({
    grants: [{ digest, cancellable: true }],
    permissions: [{ state: 'held' }],
  });
  world.chain.execute(bytes);
  await expect.poll(overview).toMatchObject({
    grants: [],
    acts: [{ digest, spent: [{ text: '5 SUI' }] }],
    totals: { acts: 1, spent: [{ text: '5 SUI' }] },
    permissions: [{ state: 'later' }],
    notices: [{ kind: 'chore-done' }],
  });

  world.clock.advance((await overview()).permissions[0].opensAt - world.clock.now() + 5000);
  await expect.poll(overview).toMatchObject({ permissions: [{ state: 'now' }] });
  expect(gist(await owner.check(PAYMENT))).toBe('allow');
  await owner.route('POST', 'pause');
  expect(await overview()).toMatchObject({
    blockers: [{ code: 'paused' }],
    permissions: [{ state: 'held' }],
  });
  world.clock.advance(31 * DAY);
  expect((await overview()).totals).toMatchObject({ acts: 0, spent: [] });
});

it('holds everything while the gateway is out of credits, without quoting it', async () => {
  const world = await startWorld();
  const owner = await world.owner('payer', () => [PAYMENT]);
  world.gateway.limits.credits = 0;
  expect(gist(await owner.check(PAYMENT))).toBe('ask chain-unavailable');
  await expect.poll(overviewOf(owner)).toMatchObject({
    blockers: [{ code: 'chain-unavailable', message: expect.stringMatching(/^The credits for reading/) }],
    permissions: [{ state: 'held' }],
  });
});

it('holds everything while the gateway is down', async () => {
  const world = await startWorld({ env: { SUI_GRPC_URL: 'off' } });
  const owner = await world.owner('payer', () => [PAYMENT]);
  await world.gateway.stop();
  await expect
    .poll(overviewOf(owner))
    .toMatchObject({ blockers: [{ code: 'chain-unavailable' }], permissions: [{ state: 'held' }] });
});

it("holds everything once the agent has used up its share of the wallet's credits", async () => {
  const world = await startWorld({ env: { TATUM_MONTHLY_CREDITS: '30000', POLL_IDLE_MS: '60000' } });
  const owner = await world.owner('payer', () => [PAYMENT]);
  const overview = overviewOf(owner);
  const { headers } = await addAgent(world.call, owner.address);
  const body = { transaction: world.chain.bytes(owner.address, PAYMENT) };
  const check = async () =>
    gist((await world.call('POST', `/v1/wallets/${owner.address}/check`, { headers, body })).body);
  await expect.poll(overview).toMatchObject({ blockers: [] });
  for (let checks = 0; checks < 50 && (await overview()).blockers.length === 0; checks++)
    expect(await check()).toBe('allow');
  expect((await overview()).blockers).toMatchObject([{ message: expect.stringContaining('used up') }]);
  expect(await check()).toBe('ask chain-unavailable');
});

it("holds everything while the server's clock is behind the chain's, or ahead", async () => {
  const world = await startWorld({ env: { SUI_GRPC_URL: 'off' } });
  const owner = await world.owner('payer', () => [PAYMENT]);
  await world.stop();
  const now = { offMs: 2 * 60_000 };
  const clock = {
    now: () => world.clock.now() + now.offMs,
    sleep: (ms, signal) => world.clock.sleep(ms, signal),
  };
  const call = apiOf(await runForTest(LOOP, { env: world.settings, clock }));
  const blockers = async () => (await call('GET', `/v1/wallets/${owner.address}/overview`)).body.blockers;
  await expect.poll(blockers).toMatchObject([{ message: expect.stringContaining('clock is fast') }]);
  now.offMs = -2 * 60_000;
  await expect.poll(blockers).toMatchObject([{ code: 'wrong-clock' }]);
  now.offMs = 0;
  await expect.poll(blockers).toEqual([]);
});

it('says so when no observer answers', async () => {
  const { call, teach } = await startPermits();
  await teach(calls('✓'));
  expect((await call('GET', `/v1/wallets/${WALLET}/overview`)).body.blockers).toMatchObject([
    { code: 'chain-unavailable' },
  ]);
});

it('follows a chore from its hand-over through a request and a missed round, and pushes each', async () => {
  const push = await startPushService();
  const world = await startWorld({ env: { PUSH_ORIGINS: push.origin } });
  const owner = await busyOwner(world, 'tenant', [ROUTINES.rent], { unrelatedEvery: 0 });
  const overview = overviewOf(owner);
  const reach = (time) => world.clock.advance(time - world.clock.now() + 5000);
  const told = (kind) => expect.poll(() => push.messages.find((message) => message.kind === kind)?.body);
  await owner.route('PUT', `names/${LANDLORD}`, { name: 'Landlord' });
  await owner.route('POST', 'push', push.subscription);
  expect(kinds((await overview()).needs)).toEqual(['ready-to-hand-over']);

  await owner.handOverAll({ hitsNeeded: 50 });
  await told('chore-handed-over').toContain('send 600 USDC to Landlord');
  const { needs, permissions } = await overview();
  expect(kinds(needs)).toEqual(['no-agent']);
  expect(permissions).toMatchObject([
    { chore: expect.any(String), state: 'approval', most: [{ text: '600 USDC' }] },
  ]);
  await addAgent(world.call, owner.address);

  reach(permissions[0].dueAt);
  const bytes = world.chain.bytes(owner.address, pay(LANDLORD, 600));
  const { request } = await owner.check(bytes);
  await told('requested').toBe('May it send 600 USDC to Landlord?');
  expect((await overview()).needs).toMatchObject([{ kind: 'request', id: request }]);
  await owner.route('POST', `requests/${request}/approve`);
  expect(gist(await owner.check(bytes))).toBe('allow');
  world.chain.execute(bytes);
  await expect
    .poll(overview)
    .toMatchObject({ needs: [], totals: { acts: 1, spent: [{ text: '600 USDC' }] } });

  await owner.handOverAll({ hitsNeeded: 1 });
  const [next] = (await overview()).permissions;
  expect(next).toMatchObject({ state: 'later', dueAt: permissions[0].dueAt + 14 * DAY });
  reach(next.opensAt);
  await expect.poll(overview).toMatchObject({ permissions: [{ state: 'now' }] });
  await owner.route('PUT', 'policy', { defaults: { amountCaps: { [COINS.USDC]: '500000000' } } });
  expect((await overview()).permissions).toMatchObject([{ state: 'held', reasons: [{ code: 'over-cap' }] }]);

  reach(next.dueAt + 8 * DAY);
  await told('chore-missed').toContain('will not be made up');
  reach(next.endsAt - DAY);
  await told('chore-ending').toContain('unless you renew it');
  expect(kinds((await overview()).needs)).toEqual(['round-missed', 'hand-over-ending']);
});

it("holds a spender's chore until the owner has signed its allowance", async () => {
  const owner = await tenant(await startWorld(), { unrelatedEvery: 0 });
  const overview = overviewOf(owner);
  const { allowance } = (await owner.handOver()).body;
  expect((await overview()).permissions).toMatchObject([
    {
      state: 'held',
      reasons: expect.arrayContaining([expect.objectContaining({ code: 'allowance-unsigned' })]),
    },
  ]);
  await owner.sign(allowance);
  expect((await overview()).permissions).toMatchObject([{ state: 'now' }]);
});
