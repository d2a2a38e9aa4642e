import { fromBase64 } from '@mysten/sui/utils';
import { guard } from '@shadowright/client';
import { DAY, HOUR } from '@shadowright/core';
import { COINS, ONE_SUI, RECIPIENTS, syntheticKeypair } from '@shadowright/sandbox';
import { runForTest } from '@shadowright/shared/testing';
import { describe, expect, it } from 'vitest';
import { RENT, spending, tenant } from './support/allowances.ts';
import { every, LANDLORD, ROUTINES } from './support/busy-owner.ts';
import { apiOf } from './support/permits.ts';
import { gist, LOOP, startWorld } from './support/world.ts';

const { USDC } = COINS;
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

async function setUp(options) {
  const world = await startWorld();
  return { world, chain: world.chain, clock: world.clock, owner: await tenant(world, options) };
}

describe('handing over to a spender', () => {
  it('counts once the allowance is signed, and the agent then pays with its own key', async () => {
    const { chain, owner } = await setUp();
    const { body } = await owner.handOver();
    expect(body).toMatchObject({
      blocked: { code: 'allowance-unsigned' },
      handOver: { spender: owner.spender, rounds: 7 },
    });
    expect(body.allowance).toMatchObject({
      rateLimit: { amount: { text: '600 USDC' }, periodMs: (56 * DAY) / 10 },
      lifetimeCap: { text: '4,200 USDC' },
      topUp: { text: '4,200 USDC' },
      expiresAt: body.handOver.endsAt,
      enforcement: expect.stringMatching(
        /^Sui enforces .*; only Shadowright checks to whom it goes and for what\.$/,
      ),
    });
    expect(await owner.allowances()).toMatchObject([{ id: null, state: 'unsigned' }]);
    await owner.untilDue();
    expect((await owner.doChores()).left).toMatchObject([{ reasons: [{ code: 'allowance-unsigned' }] }]);
    expect(gist(await owner.check(RENT))).toBe('ask spender-only');

    const offer = (await owner.route('POST', `chores/${owner.id}/allowance`)).body;
    const [before, paid] = [await owner.board(), chain.purse(LANDLORD).balance(USDC)];
    expect(await owner.sign(offer)).toMatchObject([{ state: 'live', warnings: [] }]);
    expect(await owner.doChores()).toMatchObject({ done: [{ item: { sender: owner.spender } }], left: [] });
    expect(await owner.doChores()).toMatchObject({ done: [], left: [] });
    expect(chain.purse(LANDLORD).balance(USDC) - paid).toBe(RENT.amount);
    expect(await owner.board()).toMatchObject({ memories: before.memories + 1, agentActs: 1, paused: false });
    expect((await owner.chores())[0]).toMatchObject({
      blocked: null,
      rounds: [{ outcome: 'done', by: 'agent' }],
    });
    expect(await owner.allowances()).toMatchObject([{ spent: { text: '600 USDC' } }]);
    expect((await owner.route('POST', `chores/${owner.id}/allowance`)).status).toBe(409);
  });

  it('carries a purchase and a stake, and says why it cannot carry a claim', async () => {
    const staking = every(7, 4, [{ do: 'stake', amount: 10n * ONE_SUI }]);
    const { chain, clock, owner } = await setUp({
      routines: [ROUTINES.rewards, ROUTINES.purchase, staking],
      days: 84,
    });
    const { chores } = (await owner.route('GET', 'allowances')).body;
    const [claim] = chores.filter(({ whyNot }) => whyNot);
    expect(claim.whyNot).toContain("the wallet's own objects");
    expect(await owner.handOver({}, claim.chore)).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining(claim.whyNot) },
    });

    for (const { chore } of chores.filter(({ whyNot }) => !whyNot)) await owner.handOverAndSign({}, chore);
    clock.advance(4.5 * DAY);
    const { done, left } = await owner.doChores();
    expect([done.map(({ item }) => item.action.category), left]).toEqual([['swap', 'stake'], []]);
    expect(chain.world.ownedBy(owner.spender)).toHaveLength(1);
    expect(chain.purse(owner.spender).balance()).toBeLessThan(ONE_SUI);
  });

  it('changes nothing if the spender is no stranger, or Sui would refuse', async () => {
    const { chain, owner } = await setUp();
    for (const spender of [owner.address, LANDLORD, 'me'])
      expect((await owner.handOver({ spender })).status).toBe(400);
    chain.world.allowancesEnabled = false;
    expect((await owner.handOver()).body.message).toContain('has no allowances yet');
    expect(await owner.chores()).toMatchObject([{ handOver: null }]);
  });

  it('replaces the allowance in one signature when the terms change, and keeps it when they need none', async () => {
    const { owner } = await setUp();
    const first = await owner.handOverAndSign();
    expect((await owner.handOver({ hitsNeeded: 5, endsAt: first.expiresAt })).body).toMatchObject({
      allowance: null,
      revoke: null,
    });
    const { allowance } = (await owner.handOver({ steps: [{ amount: '650000000' }] })).body;
    expect((await owner.allowances()).map(({ state }) => state)).toEqual(['unsigned', 'unwanted']);
    expect(await owner.sign(allowance)).toMatchObject([
      { state: 'live', rateLimit: { amount: { text: '650 USDC' } } },
    ]);
  });

  it('offers no granted bytes of an allowance that is gone, and pays once through the next', async () => {
    const { chain, clock, owner } = await setUp();
    const { id } = await owner.handOverAndSign();
    await owner.untilDue();
    const [{ transaction }] = await owner.agenda();
    expect(gist(await owner.check(transaction))).toBe('allow');
    clock.advance(HOUR);
    await owner.sign((await owner.route('POST', `allowances/${id}/revoke`)).body);
    expect(await owner.agenda()).toMatchObject([
      { transaction: null, reason: { code: 'allowance-unsigned' } },
    ]);
    await owner.sign((await owner.route('POST', `chores/${owner.id}/allowance`)).body);
    expect((await owner.doChores()).done).toHaveLength(1);
    expect(() => chain.execute(transaction)).toThrow();
  });

  it("lets the owner approve a supervised round, which is then the owner's evidence and precedent", async () => {
    const { world, owner } = await setUp({ days: 90 });
    await owner.handOverAndSign();
    for (const _ of [1, 2]) {
      await owner.untilDue();
      const [{ request }] = (await owner.doChores()).left;
      const answer = world.shadowright.waitForAnswer(owner.address, request);
      await owner.route('POST', `requests/${request}/approve`);
      expect((await owner.doChores()).done).toHaveLength(1);
      expect(['approved', 'done']).toContain(await answer);
    }
    expect(await owner.board()).toMatchObject({ agentActs: 0, paused: false });
  });
});

describe('a spender that asks', () => {
  it('gets the round once, and nothing for itself, a stranger or another time', async () => {
    const { chain, clock, owner } = await setUp();
    const allowance = await owner.handOverAndSign();
    const ask = async (amount, to) => gist(await owner.check(owner.spend(allowance, amount, to)));
    expect(await ask(RENT.amount, owner.spender)).toMatch(/^deny .*stays-with-spender/);
    expect(await ask(RENT.amount, RECIPIENTS.friend)).toMatch(/^deny wrong-allowance/);
    expect(await ask(RENT.amount / 2n, LANDLORD)).toBe('ask outside-terms');
    const skimming = spending(owner.address, allowance, RENT.amount - 1n, LANDLORD);
    expect(
      gist(
        await owner.check(
          chain.bytes(owner.spender, spending(owner.address, allowance, 1n, owner.spender, skimming)),
        ),
      ),
    ).toMatch(/^deny .*stays-with-spender/);

    await owner.untilDue();
    expect((await owner.doChores()).done).toHaveLength(1);
    expect(await ask(RENT.amount, LANDLORD)).toBe('deny dry-run-failed');
    clock.advance(6.9 * DAY);
    await owner.route('POST', `chores/${owner.id}/skip`);
    clock.advance(6 * DAY);
    expect(await ask(RENT.amount, LANDLORD)).toBe('ask not-due');
  });

  it('names the amount of a bill, within the terms', async () => {
    const { owner } = await setUp({ routines: [ROUTINES.bill], days: 84 });
    await owner.handOverAndSign();
    await owner.untilDue();
    const leftWith = async (amount) =>
      (await owner.doChores({ amountFor: () => amount })).left[0]?.reasons[0].code;
    expect([await leftWith(undefined), await leftWith(RENT.amount), await leftWith(77_000_000n)]).toEqual([
      'amount-needed',
      'allowance-limit',
      undefined,
    ]);
    expect(await owner.allowances()).toMatchObject([{ spent: { text: '77 USDC' } }]);
  });

  it('learns from its guard which bytes were refused, and when to try again', async () => {
    const { world, owner } = await setUp({ routines: [every(14, 5, [RENT])] });
    const transaction = fromBase64(owner.spend(await owner.handOverAndSign(), RENT.amount, LANDLORD));
    const options = {
      shadowright: world.shadowright,
      network: 'sandbox',
      wallet: owner.address,
      now: () => world.clock.now(),
    };
    const signer = guard(syntheticKeypair('agent'), options);
    const [{ opensAt }] = await owner.agenda();
    const refusal = await signer.signTransaction(transaction).catch((error) => error);
    expect(refusal).toMatchObject({ name: 'NotAllowedError', transaction, retryAt: opensAt });
    world.clock.advance(refusal.retryAt - world.clock.now() + 1000);
    expect(await signer.signTransaction(refusal.transaction)).toHaveProperty('signature');
  });

  it('pays once when two copies run', async () => {
    const { chain, owner } = await setUp();
    await owner.handOverAndSign();
    await owner.untilDue();
    await Promise.all([owner.doChores(), owner.doChores()]);
    expect(chain.ledger.histories.get(owner.spender).nodes.map(({ effects }) => effects.status)).toEqual([
      'SUCCESS',
    ]);
  });
});

describe('a rogue spender', () => {
  it("gets no more than the allowance's limits, and the owner is alerted at the next poll", async () => {
    const { chain, clock, owner } = await setUp();
    const allowance = await owner.handOverAndSign();
    chain.world.credit(owner.address, USDC, 100n * RENT.amount);
    const steal = (amount) => chain.execute(owner.spend(allowance, amount, owner.spender));
    const loot = () => chain.purse(owner.spender).balance(USDC);

    steal(RENT.amount + 1n);
    await expect.poll(owner.events).toEqual(['allowance-created', 'allowance-refused']);
    expect(await owner.board()).toMatchObject({ paused: false });

    for (let tries = 0; tries < 5; tries += 1) steal(RENT.amount / 2n);
    expect(loot()).toBe(RENT.amount);
    await expect.poll(owner.events).toContain('paused ignored-refusal');
    await expect.poll(owner.board).toMatchObject({ paused: true, agentActs: 2 });
    expect(await owner.allowances()).toMatchObject([{ state: 'unwanted', warnings: [{ code: 'misused' }] }]);

    for (let day = 0; day < 120; day += 3) {
      steal(RENT.amount);
      clock.advance(3 * DAY);
    }
    expect(loot()).toBe(BigInt(allowance.lifetimeCap.amount));
    expect(await owner.allowances()).toEqual([]);
  });

  it('is stopped by the revoking transaction, which needs no resume', async () => {
    const { chain, owner } = await setUp();
    const allowance = await owner.handOverAndSign();
    // Even a spend that gives everything back had no grant.
    chain.execute(owner.spend(allowance, 1n, owner.address));
    await expect.poll(owner.board).toMatchObject({ paused: true });
    const next = owner.spend(allowance, 1n, owner.spender);
    await owner.sign((await owner.route('POST', `allowances/${allowance.id}/revoke`)).body);
    expect(() => chain.execute(next)).toThrow('Could not find');
    expect(await owner.events()).toContain('allowance-revoked');
  });
});

describe('the owner', () => {
  it('is offered the revoking transaction on rejecting a round and on taking back, and cannot forget before', async () => {
    const { world, owner } = await setUp();
    await owner.handOverAndSign();
    await owner.untilDue();
    await owner.doChores();
    expect((await owner.route('POST', `chores/${owner.id}/reject`)).body.revoke).toEqual({
      transaction: expect.any(String),
    });
    expect((await owner.allowances()).map(codesOf)).toEqual([['licence-lost']]);

    const { revoke } = (await owner.route('DELETE', `chores/${owner.id}/hand-over`)).body;
    expect((await owner.allowances()).map(codesOf)).toEqual([['taken-back']]);
    const forget = async () =>
      (await world.call('DELETE', `/v1/wallets/${owner.address}?forget=true`)).status;
    expect(await forget()).toBe(409);
    expect(await owner.sign(revoke)).toEqual([]);
    expect(await forget()).toBe(200);
  });

  it('is warned before the address balance or the gas runs short, and can top up', async () => {
    const { chain, clock, owner } = await setUp();
    await owner.handOver();
    const offer = (await owner.route('POST', `chores/${owner.id}/allowance`, { topUp: false })).body;
    const [allowance] = await owner.sign(offer);
    expect([offer.topUp, codesOf(allowance)]).toEqual([null, ['low-balance']]);
    const topUp = (await owner.route('POST', `allowances/${allowance.id}/top-up`)).body;
    expect([topUp.amount.text, (await owner.sign(topUp)).map(codesOf)]).toEqual(['4,200 USDC', [[]]]);

    chain.act(owner.spender, { do: 'send', to: RECIPIENTS.friend, amount: (98n * ONE_SUI) / 100n });
    clock.advance(DAY);
    await expect.poll(async () => (await owner.allowances()).map(codesOf)).toEqual([['low-gas']]);
    expect(await owner.events()).toEqual([
      'allowance-created',
      'allowance-low',
      'allowance-funded',
      'allowance-low',
    ]);
  });

  it('finds the hand-over and its allowance again after an export and import', async () => {
    const { world, owner } = await setUp();
    const { id } = await owner.handOverAndSign();
    await owner.untilDue();
    await owner.doChores();
    const { body: licence } = await owner.route('GET', 'export');
    const heir = apiOf(await runForTest(LOOP, { env: world.gateway.env, clock: world.clock }));
    await heir('POST', '/v1/imports', { body: { licence, trust: licence.publicKey } });
    const listed = async () => (await heir('GET', `/v1/wallets/${owner.address}/allowances`)).body.allowances;
    await expect.poll(listed).toMatchObject([{ id, state: 'live', spent: { text: '600 USDC' } }]);
  });
});
