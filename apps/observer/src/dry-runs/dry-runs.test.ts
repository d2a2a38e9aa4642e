import { globSync, readFileSync } from 'node:fs';
import { Transaction } from '@mysten/sui/transactions';
import { UnavailableError } from '@shadowright/bus';
import { ARGUMENT_RULES, applyRules, DAY, FOOTPRINT_RULES, HOUR, InputError } from '@shadowright/core';
import { addressOf } from '@shadowright/core/testing';
import { COINS, ONE_SUI, ONE_USDC, type Step, TYPES } from '@shadowright/sandbox';
import { catchUp, rehearse, resolveName, simulate, watches } from '@shadowright/shared';
import { SimulatedClock, scratchFolder } from '@shadowright/shared/testing';
import { readUnsigned } from '@shadowright/sui';
import { describe, expect, it } from 'vitest';
import { Stage } from '../testing.ts';

const pay = { do: 'send', to: addressOf('payee'), amount: ONE_SUI } as const;

async function owner(holding?: 'address balance', env = {}, options = {}) {
  const stage = await Stage.open({
    ...options,
    env: { POLL_IDLE_MS: '3600000', POLL_BURST_MS: '3600000', ...env },
  });
  const { chain } = stage.gateway;
  const { address: wallet } = chain.wallet('owner', holding);
  await stage.startObserver();
  await stage.watch(wallet);
  await stage.reaches(wallet, { phase: 'live' });

  /** Has the owner take a step, and gives the dry run of taking it again. */
  const precedent = async (step: Step) => {
    chain.act(wallet, step);
    await stage.bus.ask(catchUp, { wallet });
    const { action, digest, amount } = (await stage.decisionsOf(wallet)).at(-1) ?? expect.unreachable();
    return (change = {}) =>
      stage.bus.ask(rehearse, { wallet, action, precedent: digest, amount, proceeds: null, ...change });
  };
  const simulated = (transaction: string) => stage.bus.ask(simulate, { wallet, transaction });
  return { stage, chain, wallet, precedent, simulated };
}

describe('simulating bytes', () => {
  it.each([undefined, 'address balance'] as const)(
    'says what they would do, and lands nothing (%s)',
    async (holding) => {
      const { stage, chain, wallet, simulated } = await owner(holding);
      const bytes = chain.bytes(wallet, pay);
      expect(await simulated(bytes)).toMatchObject({
        outcome: 'succeeded',
        activity: { action: { category: 'transfer', target: pay.to }, amount: ONE_SUI },
      });
      expect(stage.requests.at(-1)?.variables.tx).toEqual({ bcs: { value: bytes } });
      expect(await simulated(chain.bytes(wallet, { ...pay, to: wallet }))).toMatchObject({
        outcome: 'no-decision',
      });
      expect(stage.digestsOnChain(wallet)).toEqual([]);
    },
  );

  it('fails bytes that are out of date, or that name no gas', async () => {
    const { chain, wallet, simulated } = await owner();
    const bytes = chain.bytes(wallet, pay);
    const gasless = Transaction.from(bytes);
    gasless.setGasPayment([]);
    expect(await simulated(Buffer.from(await gasless.build()).toString('base64'))).toMatchObject({
      outcome: 'failed',
    });
    chain.act(wallet, { ...pay, amount: 2n * ONE_SUI });
    expect(chain.simulate(Transaction.from(bytes).getData()).effects.status).toBe('SUCCESS');
    expect(await simulated(bytes)).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining('has been used since'),
    });
  });

  it('finds a stale one among more gas coins than fit in a request', async () => {
    const { chain, wallet, simulated } = await owner();
    for (let count = 0; count < 120; count++) chain.fund(wallet, 1000n);
    const bytes = chain.bytes(wallet, pay);
    expect(await simulated(bytes)).toMatchObject({ outcome: 'succeeded' });
    const last = chain.world.object(Transaction.from(bytes).getData().gasData.payment.at(-1).objectId);
    chain.world.put({ ...last, version: last.version + 1 });
    expect(await simulated(bytes)).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining(last.id),
    });
  });

  it('passes an empty gas payment that the address balance covers, though the node would choose coins', async () => {
    const { chain, wallet, simulated } = await owner('address balance');
    const tx = new Transaction();
    tx.transferObjects([tx.splitCoins(tx.gas, [ONE_SUI])], pay.to);
    const bytes = chain.bytes(wallet, tx);
    chain.fund(wallet, 1_000_000n * ONE_SUI);
    const selected = chain.simulate(Transaction.from(bytes).getData(), { selectGas: true });
    expect(selected.transactionBcs).not.toBe(bytes);
    expect(await simulated(bytes)).toMatchObject({ outcome: 'succeeded' });
  });

  it('fails expired bytes at the first try', async () => {
    const clock = new SimulatedClock();
    const { stage, chain, wallet, simulated } = await owner('address balance', {}, { clock });
    const bytes = chain.bytes(wallet, pay);
    clock.advance(2 * DAY);
    expect(await simulated(bytes)).toEqual({ outcome: 'failed', reason: 'The transaction has expired.' });
    expect(stage.sent('Simulate')).toBe(1);
  });

  it('tells which object would leave, on a server that gives no types in its effects', async () => {
    const { chain, wallet, simulated } = await owner(undefined, {}, { olderServer: true });
    expect(await simulated(chain.bytes(wallet, { do: 'sendNft', to: pay.to }))).toMatchObject({
      activity: { footprint: { objectsOut: [{ type: TYPES.nft, to: pay.to }] } },
    });
  });

  it('refuses what is no transaction without asking the gateway', async () => {
    const { stage, simulated } = await owner();
    await expect(simulated('AAAA')).rejects.toThrow(InputError);
    expect(stage.sent('Simulate')).toBe(0);
  });

  it('gives no verdict while the gateway is down', async () => {
    const { stage, chain, wallet, simulated } = await owner();
    stage.gateway.faults.rates.serverError = 1;
    await expect(simulated(chain.bytes(wallet, pay))).rejects.toThrow(UnavailableError);
  });
});

describe('a dry run', () => {
  it.each(['swapOnCetus', 'swapOnDeepBook'] as const)(
    "keeps the owner's minimum in step with the price: %s",
    async (swap) => {
      const { stage, chain, precedent } = await owner();
      const again = await precedent({
        do: swap,
        sell: COINS.USDC,
        amount: 20n * ONE_USDC,
        minimum: 9_900_000_000n,
      });
      for (const [price, minimum, simulations] of [
        [2, 9_900_000_000n, 1],
        [2.5, 7_920_000_000n, 3],
        [1.25, 15_840_000_000n, 2],
      ] as const) {
        chain.setSuiPrice(price);
        const before = stage.sent('Simulate');
        const { activity } = await again();
        const numbers = activity.footprint.inputs.groups.map((group) => group.numbers?.[group.minimum]);
        expect(numbers).toContainEqual([minimum]);
        expect(stage.sent('Simulate') - before).toBe(simulations);
      }
    },
  );

  it.each([undefined, 'address balance'] as const)(
    "gives bytes that do the same action again, in the owner's way and for any amount (%s)",
    async (holding) => {
      const { stage, chain, wallet, precedent } = await owner(holding);
      const [sui, usdc] = [{ amount: 10n * ONE_SUI }, { amount: 20n * ONE_USDC }];
      const steps: Step[] = [
        pay,
        { ...pay, coin: COINS.USDC, ...usdc },
        { do: 'stake', ...sui },
        { do: 'unstake' },
        { do: 'claimLending' },
        { do: 'claimVault' },
        { do: 'swapOnCetus', sell: COINS.USDC, ...usdc, minimum: 9n * ONE_SUI },
        { do: 'swapOnDeepBook', sell: COINS.SUI, ...sui, minimum: 5n * ONE_USDC },
        { do: 'mintLiquid', ...sui },
        { do: 'redeemLiquid', amount: ONE_SUI },
        { do: 'deposit', ...usdc },
        { do: 'buyNft', ...sui },
        { do: 'bridge', ...usdc, chainId: 10, to: 'noble1qv9pzxqlyckngw6zf9g9whn9d3eh4qvg37tfmf' },
        { do: 'placeOrder', side: 'buy', quantity: ONE_SUI, price: 2n * ONE_USDC },
      ];
      for (const step of steps) {
        const again = await precedent(step);
        const precedents = (await stage.decisionsOf(wallet)).slice(-1);
        const named = 'amount' in step ? [{ amount: (BigInt(step.amount) * 7n) / 5n, exact: true }] : [];
        for (const change of [{}, ...named]) {
          const { activity, transaction, ...rest } = await again(change);
          expect(rest, step.do).toEqual({ outcome: 'would-succeed' });
          expect(activity, step.do).toMatchObject('amount' in change ? { amount: change.amount } : {});
          const facts = { now: precedents[0].at, activity, precedents };
          expect(applyRules([...FOOTPRINT_RULES, ...ARGUMENT_RULES], facts), step.do).toEqual([]);
          expect(chain.execute(transaction).effects.status).toBe('SUCCESS');
        }
      }
    },
  );

  it.each([undefined, 'address balance'] as const)(
    'expires with the epoch, or the next if that is nearly over (%s)',
    async (holding) => {
      const clock = new SimulatedClock();
      const { stage, chain, wallet, precedent } = await owner(holding, {}, { clock });
      const again = await precedent(pay);
      const epochsLeft = new Set<number>();
      let bytes = '';
      for (let hour = 0; hour < 24; hour += 2) {
        bytes = (await again()).transaction;
        epochsLeft.add(
          readUnsigned(bytes).landing.lastEpoch - (await stage.bus.ask(catchUp, { wallet })).epoch,
        );
        clock.advance(2 * HOUR);
        expect(chain.simulate(Transaction.from(bytes).getData()).effects.status).toBe('SUCCESS');
      }
      expect(epochsLeft).toEqual(new Set([0, 1]));
      clock.advance(25 * HOUR);
      expect(() => chain.execute(bytes)).toThrow('not valid in epoch');
    },
  );

  it("leaves nothing of a wallet in the cache's files once it is no longer watched", async () => {
    const DATA_DIR = scratchFolder();
    const { stage, chain, wallet, precedent } = await owner(undefined, { DATA_DIR });
    const holdsWallet = () =>
      globSync(`${DATA_DIR}/sandbox/answers-*`).some((file) => readFileSync(file).includes(wallet));
    chain.world.names.set('owner.sui', wallet);
    await stage.bus.ask(resolveName, { name: 'owner.sui' });
    await (await precedent(pay))();
    expect(holdsWallet()).toBe(true);
    await stage.bus.remove(watches, wallet);
    await expect.poll(holdsWallet).toBe(false);
  });

  it('moves on to the newest version of a package that retired the old one', async () => {
    const { chain, precedent } = await owner();
    const again = await precedent({ do: 'claimVault' });
    chain.world.packages.upgrade('alphaLend', { retireOlder: true });
    expect(await again()).toMatchObject({ outcome: 'would-succeed' });
  });

  it('says that an emptied wallet has too little, and that a sent NFT needs the owner', async () => {
    const { chain, wallet, precedent } = await owner();
    const sendNft = await precedent({ do: 'sendNft', to: pay.to });
    expect(await sendNft()).toMatchObject({ outcome: 'owner-must-sign' });
    const payAgain = await precedent(pay);
    chain.act(wallet, { ...pay, amount: 'all' });
    expect(await payAgain()).toEqual({
      outcome: 'would-fail',
      reason: expect.stringContaining('Insufficient balance'),
    });
  });

  it("pays for the precedent once, and stops at the wallet's limit with checks untouched", async () => {
    const { stage, chain, wallet, precedent, simulated } = await owner(undefined, {
      TATUM_MONTHLY_CREDITS: '12400',
    });
    const again = await precedent(pay);
    for (let count = 0; count < 7; count++) await again();
    expect(stage.sent('ByDigest')).toBe(2);
    await expect(again()).rejects.toThrow("This wallet's credits for dry runs");
    expect(await simulated(chain.bytes(wallet, pay))).toMatchObject({ outcome: 'succeeded' });
  });
});
