import { afterSpend, DAY, spendableFrom } from '@shadowright/core';
import { COINS, madeUpAddress, ONE_SUI, ONE_USDC, RECIPIENTS, TYPES } from '@shadowright/sandbox';
import {
  allowances,
  catchUp,
  origins,
  prepareAllowance,
  readFunds,
  rehearse,
  SimulatedClock,
  simulate,
} from '@shadowright/shared';
import { classify, followAllowances, readTransaction } from '@shadowright/sui';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { spending } from '../../../../tests/support/allowances.ts';
import { Stage } from '../testing.ts';

const { SUI, USDC } = COINS;
const RENT = { do: 'send', to: RECIPIENTS.landlord, coin: USDC, amount: 600n * ONE_USDC };

/** An owner who has taken this step once, and a spender that has gas. */
async function setUp(step = RENT, { holding = 'objects', watch = true, streamOnly = false } = {}) {
  const clock = new SimulatedClock({ start: Date.UTC(2027, 0, 4) });
  const stage = await Stage.open({ clock });
  const { bus, gateway } = stage;
  const { chain } = gateway;
  const wallet = chain.wallet('owner', holding).address;
  const spender = madeUpAddress('spender');
  chain.fund(spender, ONE_SUI);
  const precedent = chain.act(wallet, step);
  const { action, amount } = classify(readTransaction(precedent)).activity;
  if (watch) await stage.watch(wallet);
  const never = `${100 * DAY}`;
  await stage.startObserver(
    streamOnly ? { SUI_GRPC_URL: gateway.env.SUI_GRPC_URL, POLL_IDLE_MS: never, POLL_BURST_MS: never } : {},
  );
  await (watch ? stage.reaches(wallet, { phase: 'live' }) : expect.poll(() => stage.credits()).toBeDefined());

  const limits = {
    spender,
    coin: action.coin,
    perPeriod: amount,
    periodMs: 26 * DAY,
    lifetimeCap: 3n * amount,
    expiresAt: clock.now() + 90 * DAY,
  };
  const prepare = (task) => bus.ask(prepareAllowance, { wallet, task });
  const offer = (wanted = limits.lifetimeCap) =>
    prepare({
      kind: 'create',
      chore: 'c0ffee',
      limits,
      wanted,
      replaces: [],
      precedents: [precedent.digest],
    });
  const known = async () => {
    await bus.ask(catchUp, { wallet });
    return (await bus.get(allowances, wallet))?.allowances[0];
  };
  const create = async () => {
    const node = chain.execute((await offer()).transaction);
    return followAllowances([], wallet, readTransaction(node))[0];
  };
  const round = ({ id }) =>
    bus.ask(rehearse, {
      wallet,
      action,
      amount,
      proceeds: null,
      precedent: precedent.digest,
      allowance: { id, spender },
    });
  const take = (allowance, wanted, sender = spender) =>
    chain.execute(chain.bytes(sender, spending(wallet, allowance, wanted, spender)));
  return {
    stage,
    bus,
    chain,
    clock,
    wallet,
    spender,
    action,
    amount,
    limits,
    prepare,
    offer,
    create,
    known,
    round,
    take,
  };
}

describe("a spender's round", () => {
  it.each([
    ['a payment in USDC', RENT, 'objects'],
    ['a payment from an address balance', RENT, 'address balance'],
    ['a payment in SUI', { do: 'send', to: RECIPIENTS.friend, amount: 5n * ONE_SUI }, 'objects'],
    ['a purchase with USDC', { do: 'swapOnCetus', sell: USDC, amount: 50n * ONE_USDC }, 'objects'],
    ['a purchase with SUI', { do: 'swapOnDeepBook', sell: SUI, amount: 12n * ONE_SUI }, 'objects'],
    [
      'a purchase from an address balance',
      { do: 'swapOnCetus', sell: SUI, amount: 9n * ONE_SUI },
      'address balance',
    ],
    ['a native stake', { do: 'stake', amount: 10n * ONE_SUI }, 'objects'],
  ])("reads as the owner's own act, and leaves nothing with the spender: %s", async (_, step, holding) => {
    const { stage, chain, wallet, spender, create, round, known, amount } = await setUp(step, { holding });
    const allowance = await create();
    const rehearsal = await round(allowance);
    expect(rehearsal).toMatchObject({ outcome: 'would-succeed' });
    expect(chain.execute(rehearsal.transaction).transactionJson.sender).toBe(spender);

    expect(await known()).toMatchObject({ id: allowance.id, spent: amount });
    const [owners, spenders, ...others] = await stage.decisionsOf(wallet);
    const { spent, received, paid, objectsOut } = owners.footprint;
    expect(others).toEqual([]);
    expect(spenders).toMatchObject({
      action: owners.action,
      amount,
      allowance: { id: allowance.id, spender },
    });
    expect(spenders.footprint).toMatchObject({ spent, received, paid, objectsOut });
    expect(chain.world.ownedBy(spender).map(({ coin }) => coin)).toEqual([SUI]);
    expect(chain.purse(spender).balance()).toBeLessThan(ONE_SUI);
    expect(chain.world.ownedBy(wallet).filter(({ type }) => type === TYPES.stakedSui)).toHaveLength(
      step.do === 'stake' ? 2 : 0,
    );
  });

  it('is not offered while Sui would refuse it', async () => {
    const { chain, create, round } = await setUp();
    const allowance = await create();
    chain.execute((await round(allowance)).transaction);
    expect(await round(allowance)).toEqual({
      outcome: 'would-fail',
      reason: "It would go over the allowance's rate limit.",
    });
  });

  it('shows what the spender keeps as paid to it', async () => {
    const { bus, chain, wallet, spender, create } = await setUp();
    const transaction = chain.bytes(spender, spending(wallet, await create(), 5n, spender));
    expect((await bus.ask(simulate, { wallet, transaction })).activity.footprint).toMatchObject({
      spent: [{ coin: USDC, amount: 5n }],
      paid: [{ to: spender, coin: USDC, amount: 5n }],
    });
  });
});

describe("the owner's transactions", () => {
  it('create, fund and revoke an allowance, and none is a decision', async () => {
    const { stage, bus, chain, wallet, limits, offer, prepare, known } = await setUp();
    const { transaction, topUp } = await offer(1000n);
    chain.execute(transaction);
    expect([topUp, chain.world.funds(wallet, USDC)]).toEqual([1000n, 1000n]);
    expect(await known()).toMatchObject({ ...limits, chore: 'c0ffee', spent: 0n, revoked: false });

    chain.execute((await prepare({ kind: 'top-up', wanted: { coin: USDC, amount: 2500n } })).transaction);
    await bus.ask(readFunds, { wallet });
    expect((await known()).funds).toMatchObject({ balance: 2500n, gas: ONE_SUI });
    await expect(prepare({ kind: 'top-up', wanted: { coin: USDC, amount: 2500n } })).rejects.toThrow(
      'nothing to move',
    );

    chain.execute((await prepare({ kind: 'revoke', allowances: [await known()] })).transaction);
    expect(await known()).toMatchObject({ revoked: true });
    expect(await stage.decisionsOf(wallet)).toHaveLength(1);
  });

  it('say plainly that an older protocol has no allowances', async () => {
    const { chain, offer } = await setUp();
    chain.world.allowancesEnabled = false;
    await expect(offer()).rejects.toThrow("This network's protocol has no allowances yet");
  });
});

describe('following an allowance', () => {
  it("notes the spender's refused attempts, and not a stranger's", async () => {
    const { chain, create, take, known, amount } = await setUp();
    const allowance = await create();
    take(allowance, 1n, chain.wallet('stranger').address);
    expect(await known()).toMatchObject({ refusal: null });
    const { digest } = take(allowance, amount + 1n);
    expect(await known()).toMatchObject({
      spent: 0n,
      refusal: { digest, reason: expect.stringContaining('rate limit') },
    });
  });

  it('finds a spend that was made and revoked between two polls', async () => {
    const { stage, chain, wallet, create, take, prepare } = await setUp(RENT, { watch: false });
    const allowance = await create();
    const { digest } = take(allowance, 7n);
    chain.execute((await prepare({ kind: 'revoke', allowances: [allowance] })).transaction);
    const last = chain.act(wallet, RENT);
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live', decisions: 3 });
    expect((await stage.decisionsOf(wallet)).slice(1).map((each) => each.digest)).toEqual([
      digest,
      last.digest,
    ]);
  });

  it("finds a restored wallet's allowances on chain, as they now stand", async () => {
    const { stage, bus, clock, wallet, create, take, known } = await setUp(RENT, { watch: false });
    const allowance = await create();
    const spend = readTransaction(take(allowance, 7n));
    clock.advance(DAY);
    await bus.create(origins, wallet, {
      wallet,
      at: clock.now(),
      since: clock.now(),
      source: 'forgotten',
      inherited: 0,
    });
    await stage.watch(wallet);
    await stage.reaches(wallet, { phase: 'live' });
    const { seen: _, funds: __, ...expected } = afterSpend(allowance, 7n, spend.at);
    expect(await known()).toMatchObject(expected);
  });

  it('knows what the chain will accept, whatever is spent when, and however often it is read', async () => {
    const { chain, clock, wallet, create, take, amount, limits } = await setUp(RENT, { watch: false });
    const attempt = fc.record({ days: fc.nat(30), tenths: fc.integer({ min: 1, max: 11 }) });
    const property = fc.asyncProperty(fc.array(attempt, { minLength: 8, maxLength: 8 }), async (attempts) => {
      limits.expiresAt = clock.now() + 90 * DAY;
      let known = [await create()];
      const read = [];
      for (const { days, tenths } of attempts) {
        clock.advance(days * DAY);
        const wanted = (amount * BigInt(tenths)) / 10n;
        chain.world.credit(wallet, USDC, wanted);
        const transaction = readTransaction(take(known[0], wanted));
        expect(spendableFrom(known[0], wanted, transaction.at) === transaction.at).toBe(
          transaction.failure === null,
        );
        known = followAllowances(known, wallet, transaction);
        read.push(transaction);
      }
      for (const transaction of read) expect(followAllowances(known, wallet, transaction)).toBe(known);
    });
    await fc.assert(property, { numRuns: 6 });
  });
});

it('hears of a spend from the checkpoint stream, although the wallet is not its sender', async () => {
  const { stage, wallet, create, take } = await setUp(RENT, { streamOnly: true });
  const masks = [];
  stage.gateway.onSubscribe = (paths) => masks.push(paths);
  await expect.poll(() => stage.credits()).toMatchObject({ stream: { state: 'live' } });
  const allowance = await create();
  await expect.poll(() => masks.at(-1)).toContain('transactions.effects.changed_objects.object_id');
  // The round of polls that follows a new subscription could find the first spend, but not all three.
  for (const decisions of [2, 3, 4]) {
    take(allowance, ONE_USDC);
    await stage.reaches(wallet, { decisions });
  }
});
