import { fromBase64 } from '@mysten/sui/utils';
import { connect } from '@nats-io/transport-node';
import { readNumbered } from '@shadowright/bus';
import { guard, NotAllowedError, verifyGrant } from '@shadowright/client';
import { DAY } from '@shadowright/core';
import { permits } from '@shadowright/permits';
import { COINS, ONE_SUI, ONE_USDC, RECIPIENTS, syntheticKeypair } from '@shadowright/sandbox';
import { permitEvents } from '@shadowright/shared';
import { noNats, startNats } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { apiOf } from './support/permits.ts';
import { startWebhook } from './support/webhook.ts';
import { CHORE, gist, startWorld } from './support/world.ts';

const PAYMENT = { do: 'send', to: RECIPIENTS.savings, amount: 5n * ONE_SUI };
const MINUTE = 60_000;
const revocations = (events) => events.filter(({ type }) => type === 'shadowright.permit.revoked').length;

async function natsUrl() {
  const nats = await startNats();
  onTestFinished(() => nats.stop());
  return nats.url;
}

/** Does one step of a chore as an agent would: build, sign through the guard, submit. */
function agentOf({ chain, shadowright, clock }, name) {
  const signer = guard(syntheticKeypair(name), { shadowright, network: 'sandbox', now: () => clock.now() });
  return async (step, { crash = false } = {}) => {
    const bytes = fromBase64(chain.bytes(signer.toSuiAddress(), step));
    await signer.signTransaction(bytes);
    if (!crash) chain.execute(bytes);
  };
}

it.skipIf(noNats)('follows the whole story, from a licence earned to one revoked', async () => {
  const hook = await startWebhook();
  const world = await startWorld({ env: { NATS_URL: await natsUrl(), ...hook.env } });
  const { chain, clock, shadowright } = world;
  const heard = { stream: [], nats: [] };
  const leave = new AbortController();
  const listening = Array.fromAsync(shadowright.subscribe({ after: 0, signal: leave.signal }), ({ event }) =>
    heard.stream.push(event),
  );
  const nats = await connect({ servers: world.settings.NATS_URL });
  onTestFinished(() => nats.close());
  nats.subscribe('shadowright.sandbox.permit.>', {
    callback: (_, message) => heard.nats.push(message.json()),
  });
  await nats.flush();

  const owner = await world.owner('payer', () => [PAYMENT]);
  const transfer = async () => (await owner.board()).licences.find(({ category }) => category === 'transfer');
  const earned = await transfer();
  expect(earned.state).toBe('licensed');

  const dryRun = async () => (await owner.route('GET', 'prediction')).body.dryRun;
  await expect.poll(dryRun).toMatchObject({ outcome: 'would-succeed', balanceChanges: [{ text: '-5 SUI' }] });
  const { transaction } = await dryRun();
  const answer = await owner.check(transaction);
  expect(gist(answer)).toBe('allow');
  const expected = {
    wallet: owner.address,
    network: 'sandbox',
    keys: await shadowright.keys(),
    now: clock.now(),
  };
  await verifyGrant(answer.grant.token, { ...expected, transaction: fromBase64(transaction) });

  chain.execute(transaction);
  await owner.judged(15);
  expect([(await owner.board()).agentActs, await transfer()]).toEqual([1, earned]);

  clock.advance(4 * DAY);
  chain.act(owner.address, { ...PAYMENT, to: RECIPIENTS.friend });
  await expect.poll(() => [hook.events, heard.stream, heard.nats].map(revocations)).toEqual([1, 1, 1]);
  clock.advance(4 * DAY);
  expect(gist(await owner.check(PAYMENT))).toMatch(/^ask not-licensed/);

  const entries = (await Array.fromAsync(readNumbered(world.bus, permitEvents, owner.address))).length;
  await expect
    .poll(() => [hook.events, heard.stream, heard.nats].map(({ length }) => length))
    .toEqual([entries, entries, entries]);
  expect(hook.events).toEqual(heard.stream);
  expect(heard.nats).toMatchObject(heard.stream);
  expect(JSON.stringify(heard.nats)).not.toContain(RECIPIENTS.savings.slice(2));
  leave.abort();
  await listening;
});

describe('a guarded agent', () => {
  it('does the chore for three months, with the owner only renewing', async () => {
    const world = await startWorld();
    const owner = await world.owner('busy', () => CHORE);
    const act = agentOf(world, 'busy');
    const before = await owner.board();
    for (let round = 0; round < 23; round++) {
      if ((await owner.board()).licences.some(({ lapse }) => lapse?.status === 'lapsing'))
        await owner.route('POST', 'renew');
      for (const step of CHORE) await act(step);
      world.clock.advance(4 * DAY);
    }
    await owner.judged(before.memories + 69);
    expect(await owner.board()).toMatchObject({ agentActs: 69, hits: before.hits });
  });

  it('keeps its turn when the owner does every fourth one by hand', async () => {
    const world = await startWorld();
    const owner = await world.owner('sharer', () => [PAYMENT]);
    const act = agentOf(world, 'sharer');
    for (let round = 1; round <= 28; round++) {
      await (round % 4 === 0 ? world.chain.act(owner.address, PAYMENT) : act(PAYMENT));
      world.clock.advance(4 * DAY);
    }
    await owner.judged(14 + 28);
  });

  it('waits for its last step where the gateway shows that late', async () => {
    const world = await startWorld();
    const owner = await world.owner('hasty', () => CHORE);
    const claim = world.chain.bytes(owner.address, CHORE[0]);
    await owner.check(claim);
    let catchUps = 0;
    world.gateway.onRequest = (body) =>
      body.includes('query Digests') && ++catchUps === 2 && world.chain.execute(claim);
    await owner.check(PAYMENT);
    expect((await owner.board()).agentActs).toBe(1);
  });

  it('is stopped when the owner does not renew', async () => {
    const world = await startWorld();
    const owner = await world.owner('absent', () => [PAYMENT], { days: 31, rounds: 11 });
    expect(gist(await owner.check(PAYMENT))).toBe('ask lapsed');
    await owner.route('POST', 'renew');
    expect(gist(await owner.check(PAYMENT))).toBe('allow');
  });

  it.each([0, 1, 2])(
    'goes on after a crash between the grant and the submission of step %i',
    async (crashed) => {
      const world = await startWorld();
      await world.owner('unlucky', () => CHORE);
      const act = agentOf(world, 'unlucky');
      for (const step of CHORE.slice(0, crashed)) await act(step);
      await act(CHORE[crashed], { crash: true });
      world.clock.advance(5 * MINUTE);
      for (const step of CHORE.slice(crashed)) await act(step);
      world.clock.advance(4 * DAY);
      await expect(act(CHORE[0])).resolves.toBeUndefined();
    },
  );

  it.each([0, 1, 2])(
    'starts afresh when the chore is next due, if it lost the bytes of step %i',
    async (crashed) => {
      const world = await startWorld();
      const owner = await world.owner('forgetful', () => CHORE);
      const act = agentOf(world, 'forgetful');
      const chore = CHORE.with(1, { ...CHORE[1], amount: 'proceeds' });
      for (const step of chore.slice(0, crashed)) await act(step);
      await act(chore[crashed], { crash: true });
      for (let round = 0; round < 2; round++) {
        world.clock.advance(4 * DAY);
        for (const step of chore) await act(step);
      }
      await owner.judged(42 + crashed + 6);
    },
  );

  it('signs nothing else, by any method', async () => {
    const world = await startWorld();
    const owner = await world.owner('careful', () => [PAYMENT]);
    const signer = guard(syntheticKeypair('careful'), { shadowright: world.shadowright, network: 'sandbox' });
    const transaction = world.chain.build(owner.address, { ...PAYMENT, to: RECIPIENTS.friend });
    const bytes = fromBase64(world.chain.bytes(owner.address, transaction));
    await expect(signer.signTransaction(bytes)).rejects.toThrow(NotAllowedError);
    await expect(signer.signWithIntent(bytes, 'TransactionData')).rejects.toThrow(NotAllowedError);
    await expect(
      signer.signAndExecuteTransaction({ transaction: transaction.constructor.from(bytes) }),
    ).rejects.toThrow(NotAllowedError);
    await expect(signer.signPersonalMessage(bytes)).rejects.toThrow(/transactions only/);
    await expect(signer.sign(bytes)).rejects.toThrow(/raw bytes/);
  });
});

describe('a grant', () => {
  const varied = (round) => [{ ...PAYMENT, amount: BigInt(4 + (round % 3)) * ONE_SUI }];
  const smaller = { ...PAYMENT, amount: 4n * ONE_SUI };

  it('is the same for the same bytes, and keeps others out while it is open', async () => {
    const owner = await (await startWorld()).owner('payer', varied);
    const first = await owner.check(PAYMENT);
    expect(gist(first)).toBe('allow');
    expect(await owner.check(PAYMENT)).toEqual(first);
    expect(gist(await owner.check(smaller))).toContain('grant-outstanding');
  });

  it('gives way, once its token has expired, to bytes on the same gas coin', async () => {
    const world = await startWorld();
    const owner = await world.owner('payer', varied);
    await owner.check(PAYMENT);
    world.clock.advance(5 * MINUTE);
    const [first, second] = [PAYMENT, smaller].map((step) => world.chain.bytes(owner.address, step));
    expect(gist(await owner.check(second))).toBe('allow');
    world.chain.execute(first);
    expect(() => world.chain.execute(second)).toThrow(/not available/);
    expect(gist(await owner.check(smaller))).toBe('ask not-due');
  });

  it('is good for its own bytes, wallet, network and time only', async () => {
    const { chain, clock, shadowright, ...world } = await startWorld();
    const owner = await world.owner('payer', varied);
    const { token } = (await owner.check(PAYMENT)).grant;
    const bytes = (step) => fromBase64(chain.bytes(owner.address, step));
    const good = {
      wallet: owner.address,
      network: 'sandbox',
      transaction: bytes(PAYMENT),
      keys: await shadowright.keys(),
      now: clock.now(),
    };
    expect((await verifyGrant(token, good)).policy).toBe((await owner.board()).policyId);
    const changes = [
      { transaction: bytes(smaller) },
      { wallet: '0x1' },
      { network: 'mainnet' },
      { now: clock.now() + 3 * MINUTE },
      { keys: { keys: [] } },
    ];
    for (const change of changes) await expect(verifyGrant(token, { ...good, ...change })).rejects.toThrow();
  });

  it('is not given while the wallet is paused, even for bytes that had one', async () => {
    const owner = await (await startWorld()).owner('payer', varied);
    await owner.check(PAYMENT);
    await owner.route('POST', 'pause');
    expect(gist(await owner.check(PAYMENT))).toBe('ask paused');
    expect((await owner.ledger()).filter((entry) => entry.startsWith('check'))).toEqual([
      'check allow',
      'check ask',
    ]);
  });

  it.skipIf(noNats)('goes to only one of many checks that race on three replicas', async () => {
    const world = await startWorld({ env: { NATS_URL: await natsUrl() } });
    const owner = await world.owner('payer', varied);
    const replicas = [world, await world.start([permits]), await world.start([permits])].map(apiOf);
    const racing = Array.from({ length: 12 }, (_, index) => {
      const transaction = world.chain.bytes(owner.address, {
        ...smaller,
        amount: smaller.amount + BigInt(index),
      });
      return replicas[index % 3]('POST', `/v1/wallets/${owner.address}/check`, { body: { transaction } });
    });
    const verdicts = (await Promise.all(racing)).map(({ body }) => body.verdict);
    expect(verdicts.sort()).toEqual(['allow', ...Array(11).fill('ask')]);
  });

  it("follows the policy's caps, and its joined recipients", async () => {
    const { exchange, secondExchange } = RECIPIENTS;
    const to = (round) =>
      [0, 1, 4, 6, 7, 11, 12, 15, 17, 18, 22].includes(round) ? exchange : secondExchange;
    const owner = await (await startWorld()).owner('payer', (round) => [{ ...PAYMENT, to: to(round) }], {
      rounds: 24,
    });
    const payment = { ...PAYMENT, to: exchange };
    const sameRecipient = [[exchange, secondExchange]];
    expect(gist(await owner.check(payment))).toContain('low-confidence');
    await owner.route('PUT', 'policy', {
      sameRecipient,
      defaults: { amountCaps: { '0x2::sui::SUI': '4000000000' } },
    });
    expect(gist(await owner.check(payment))).toBe('ask over-cap');
    await owner.route('PUT', 'policy', { sameRecipient });
    expect(gist(await owner.check(payment))).toBe('allow');
  });
});

describe('a dry run', () => {
  const lastDryRun = (owner) => async () => (await owner.route('GET', 'prediction')).body.dryRun;

  it.each([
    ['a coin transfer', { ...PAYMENT, coin: COINS.USDC, amount: 20n * ONE_USDC }],
    ['a stake', { do: 'stake', amount: 2n * ONE_SUI }],
    ['a liquid stake', { do: 'mintLiquid', amount: 2n * ONE_SUI }],
    ['a swap', { do: 'swapOnCetus', sell: COINS.USDC, amount: 20n * ONE_USDC }],
    ['a claim', { do: 'claimLending' }],
    ['a deposit', { do: 'deposit', amount: 20n * ONE_USDC }],
  ])('rebuilds %s as bytes that check allows', async (name, step) => {
    const owner = await (await startWorld()).owner(name, () => [step]);
    await expect.poll(lastDryRun(owner)).toMatchObject({ outcome: 'would-succeed' });
    expect(gist(await owner.check((await lastDryRun(owner)()).transaction))).toBe('allow');
  });

  it('passes on the proceeds of the step before', async () => {
    const world = await startWorld();
    const owner = await world.owner('busy', () => CHORE);
    for (const seq of [43, 44, 45]) {
      await expect.poll(lastDryRun(owner)).toMatchObject({ seq, outcome: 'would-succeed' });
      const { transaction } = await lastDryRun(owner)();
      expect(gist(await owner.check(transaction))).toBe('allow');
      world.chain.execute(transaction);
    }
    expect(world.chain.purse(owner.address).balance(COINS.STSUI)).toBe(0n);
  });

  it('says so when the wallet is emptied, and is not repeated while nothing changes', async () => {
    const world = await startWorld();
    const lastOfIt = { ...PAYMENT, coin: COINS.USDC, amount: 2500n * ONE_USDC };
    const owner = await world.owner('emptied', () => [lastOfIt], { rounds: 20 });
    await expect
      .poll(lastDryRun(owner))
      .toMatchObject({ outcome: 'would-fail', summary: expect.stringMatching(/insufficient/i) });
    world.clock.advance(20 * DAY);
    await expect.poll(owner.ledger).toContain('lapsing transfer');
    expect((await owner.ledger()).filter((entry) => entry === 'dry-run')).toHaveLength(1);
  });
});
