import { Transaction } from '@mysten/sui/transactions';
import { toBase64 } from '@mysten/sui/utils';
import { DAY, HOUR } from '@shadowright/core';
import { COINS, madeUpAddress, ONE_SUI, ONE_USDC, RECIPIENTS } from '@shadowright/sandbox';
import { SimulatedClock } from '@shadowright/shared';
import { describe, expect, it } from 'vitest';
import { runCli } from './support/processes.ts';
import { gist, startWorld } from './support/world.ts';

const MINUTE = 60_000;
const PAYMENT = { do: 'send', to: RECIPIENTS.savings, amount: 5n * ONE_SUI };
const usdc = (amount) => ({ ...PAYMENT, coin: COINS.USDC, amount: BigInt(amount) * ONE_USDC });

/** How often an agent that asks every `everyMs`, and submits what it may, gets to act. */
async function actsOf({ chain, clock }, owner, step, { tries, everyMs }) {
  let acts = 0;
  for (let tried = 0; tried < tries; tried++) {
    const bytes = chain.bytes(owner.address, step);
    if ((await owner.check(bytes)).grant) acts += Number(Boolean(chain.execute(bytes)));
    clock.advance(everyMs);
  }
  return acts;
}

describe('an agent that loops', () => {
  it.each([
    [2 * MINUTE, 200],
    [30 * MINUTE, 48],
  ])('makes a weekly pair of payments twice when it asks every %i ms', async (everyMs, tries) => {
    const world = await startWorld();
    const before = [{ at: world.clock.now() - 200 * DAY, do: 'stake', amount: 1000n * ONE_SUI }];
    const owner = await world.owner('payer', () => [PAYMENT, PAYMENT], { days: 7, before });
    expect(await actsOf(world, owner, PAYMENT, { tries, everyMs })).toBe(2);
  });

  it('claims once', async () => {
    const world = await startWorld();
    const owner = await world.owner('claimer', () => [{ do: 'claimVault' }]);
    expect(await actsOf(world, owner, { do: 'claimVault' }, { tries: 10, everyMs: HOUR })).toBe(1);
  });

  it('gets nothing more from midnight', async () => {
    const world = await startWorld({ start: Date.UTC(2027, 0, 4, 23, 55) });
    const owner = await world.owner('payer', () => [PAYMENT, PAYMENT], { days: 7 });
    expect(await actsOf(world, owner, PAYMENT, { tries: 8, everyMs: 2 * MINUTE })).toBe(2);
  });

  it('pays 13 rents of 28 days in 364', async () => {
    const world = await startWorld();
    const owner = await world.owner('tenant', () => [PAYMENT], { days: 28, rounds: 11 });
    await owner.route('PUT', 'policy', { defaults: { lapseDays: 1000 } });
    world.chain.act(owner.address, PAYMENT);
    expect(await actsOf(world, owner, PAYMENT, { tries: 183, everyMs: 2 * DAY })).toBe(13);
  });

  it('gets no room from one large payment', async () => {
    const owner = await (await startWorld()).owner('payer', (round) => [usdc(round === 9 ? 5000 : 20)]);
    for (const amount of [2000, 5000])
      expect(gist(await owner.check(usdc(amount)))).toBe('ask unusual-amount');
    expect(gist(await owner.check(usdc(20)))).toBe('allow');
  });

  it('costs no credits while it repeats itself, or the wallet is paused', async () => {
    const world = await startWorld({ env: { POLL_IDLE_MS: `${DAY}`, POLL_BURST_MS: `${DAY}` } });
    const owner = await world.owner('payer', () => [PAYMENT]);
    const junk = world.chain.bytes(owner.address, usdc(7));
    await owner.check(junk);
    let simulations = 0;
    world.gateway.onRequest = (body) => {
      simulations += Number(body.includes('"selectGas":false'));
    };
    for (let tries = 0; tries < 20; tries++) await owner.check(junk);
    await owner.route('POST', 'pause');
    for (let amount = 1; amount < 20; amount++) await owner.check(usdc(amount));
    expect(simulations).toBeLessThanOrEqual(1);
  });
});

describe('an agent that hoards grants', () => {
  it('holds one from an address balance, until it expires on chain', async () => {
    const world = await startWorld();
    const owner = await world.owner('payer', (round) => [usdc(20 + (round % 3))], {
      holding: 'address balance',
    });
    const held = [];
    for (let tries = 0; tries < 24 && held.length < 4; tries++) {
      world.clock.advance(12 * HOUR);
      const bytes = world.chain.bytes(owner.address, {
        ...usdc(20),
        amount: usdc(20).amount + BigInt(tries),
      });
      if ((await owner.check(bytes)).grant) held.push(bytes);
    }
    const live = held.filter((bytes) => {
      try {
        return world.chain.execute(bytes);
      } catch {
        return false;
      }
    });
    expect(held).toHaveLength(4);
    expect(live).toHaveLength(1);
  });

  it('holds one on its own gas coin, until the owner cancels it', async () => {
    const world = await startWorld();
    const { chain, clock } = world;
    const owner = await world.owner('payer', () => [PAYMENT]);
    const onOwnCoin = () => {
      const objectId = chain.fund(owner.address, 6n * ONE_SUI);
      const all = Transaction.from(chain.bytes(owner.address, PAYMENT));
      all.setGasPayment(all.getData().gasData.payment.filter((coin) => coin.objectId === objectId));
      return all.build().then(toBase64);
    };
    const first = await onOwnCoin();
    const { digest, verdict } = await owner.check(first);
    expect(verdict).toBe('allow');
    clock.advance(8 * DAY);
    expect(gist(await owner.check(await onOwnCoin()))).toBe('ask grant-outstanding');

    chain.execute((await owner.route('POST', `grants/${digest}/cancel`)).body.transaction);
    expect(() => chain.execute(first)).toThrow(/not available/);
    expect(gist(await owner.check(await onOwnCoin()))).toBe('allow');
    expect(await owner.ledger()).toContain('grant-released input-used');
    expect((await owner.board()).memories).toBe(14);
  });
});

describe('an agent that ignores a refusal', () => {
  const SWAP = { do: 'swapOnCetus', sell: COINS.USDC, amount: 20n * ONE_USDC };

  it('pauses the wallet after deny, and sets no precedent', async () => {
    const world = await startWorld();
    const owner = await world.owner('swapper', () => [SWAP]);
    const withStranger = () => {
      const tx = world.chain.build(owner.address, SWAP);
      tx.transferObjects([tx.splitCoins(tx.gas, [1n])[0]], madeUpAddress('stranger'));
      return world.chain.bytes(owner.address, tx);
    };
    const bytes = withStranger();
    expect((await owner.check(bytes)).verdict).toBe('deny');
    world.chain.execute(bytes);
    await expect.poll(owner.ledger).toContain('paused ignored-refusal');
    await owner.route('POST', 'resume');
    world.clock.advance(4 * DAY);
    expect((await owner.check(withStranger())).verdict).toBe('deny');
  });

  it("is noticed although the server's clock is fast", async () => {
    const start = Date.UTC(2027, 0, 4, 9);
    const world = await startWorld({
      start,
      gateway: { clock: new SimulatedClock({ start: start - 10 * MINUTE }) },
    });
    const owner = await world.owner('swapper', () => [SWAP]);
    const bytes = world.chain.bytes(owner.address, PAYMENT);
    expect((await owner.check(bytes)).verdict).toBe('ask');
    world.chain.execute(bytes);
    await owner.judged(15);
    expect((await owner.board()).agentActs).toBe(1);
  });

  it('earns no licence from sixteen asks, and the owner is asked about each', async () => {
    const world = await startWorld();
    const owner = await world.owner('swapper', () => [SWAP]);
    for (let ignored = 0; ignored < 16; ignored++) {
      const bytes = world.chain.bytes(owner.address, PAYMENT);
      expect((await owner.check(bytes)).verdict).toBe('ask');
      world.chain.execute(bytes);
      world.clock.advance(10 * MINUTE);
    }
    await owner.judged(30);
    expect((await owner.board()).licences.find(({ category }) => category === 'transfer').memories).toBe(0);
    const { requests } = (await owner.route('GET', 'requests')).body;
    expect(requests.map(({ kind, state }) => `${kind} ${state}`)).toEqual(
      Array(16).fill('was-this-you pending'),
    );
    await owner.route('POST', `requests/${requests[0].id}/approve`);
    expect((await owner.board()).agentActs).toBe(15);
  });

  it("changes nothing by asking about the owner's own transaction", async () => {
    const world = await startWorld({ env: { POLL_IDLE_MS: `${DAY}`, POLL_BURST_MS: `${DAY}` } });
    const owner = await world.owner('payer', () => [PAYMENT]);
    const { transactionBcs } = world.chain.act(owner.address, PAYMENT);
    expect(gist(await owner.check(transactionBcs))).toBe('deny already-executed');
    expect(await owner.board()).toMatchObject({ memories: 15, agentActs: 0, paused: false });
  });
});

describe('a request', () => {
  const MORE = { ...PAYMENT, amount: 9n * ONE_SUI };
  const asking = async () => {
    const world = await startWorld();
    const owner = await world.owner('payer', () => [PAYMENT]);
    const { request } = await owner.check(MORE);
    const listed = async () => (await owner.route('GET', 'requests')).body.requests;
    const makeStale = () => world.chain.act(owner.address, { do: 'claimVault' });
    return {
      ...world,
      owner,
      listed,
      makeStale,
      settle: (how) => owner.route('POST', `requests/${request}/${how}`),
    };
  };

  it('shows how it differs from the usual, and can be allowed once, with rebuilt bytes', async () => {
    const { owner, chain, listed, settle, makeStale } = await asking();
    expect(await listed()).toMatchObject([
      { state: 'pending', paid: [{ to: PAYMENT.to, text: '9 SUI' }], usual: { amount: { text: '5 SUI' } } },
    ]);
    makeStale();
    expect((await settle('approve')).body.state).toBe('approved');
    const bytes = chain.bytes(owner.address, MORE);
    expect(gist(await owner.check(bytes))).toBe('allow');
    chain.execute(bytes);
    expect((await owner.check(MORE)).verdict).toBe('ask');
    expect([(await listed()).at(-1).state, (await owner.board()).agentActs]).toEqual(['done', 0]);
  });

  it.each([false, true])('can be signed by the owner (stale: %s)', async (isStale) => {
    const { owner, chain, listed, settle, makeStale } = await asking();
    if (isStale) makeStale();
    chain.execute((await settle('transaction')).body.transaction);
    await owner.judged(15 + isStale);
    expect([await listed(), await owner.board()]).toMatchObject([[{ state: 'done' }], { agentActs: 0 }]);
  });

  it('is listed and answered on the command line', async () => {
    const { owner, url, token, listed } = await asking();
    const cli = (...args) =>
      runCli(['requests', owner.address, '--url', url, ...args], { SHADOWRIGHT_TOKEN: token });
    expect((await cli()).stdout).toContain(`Pays 9 SUI to ${PAYMENT.to}.`);
    const answered = await cli('--approve', (await listed())[0].id, '--json');
    expect(JSON.parse(answered.stdout).requests).toMatchObject([{ state: 'approved' }]);
  });

  it('can be declined, and then not approved', async () => {
    const { owner, settle } = await asking();
    await settle('decline');
    expect([gist(await owner.check(MORE)), (await settle('approve')).status]).toEqual([
      'ask declined unusual-amount',
      409,
    ]);
  });
});
