import { Transaction } from '@mysten/sui/transactions';
import { DAY, HOUR } from '@shadowright/core';
import { COINS, calls, ONE_SUI, ONE_USDC, TYPES, UPGRADES } from '@shadowright/sandbox';
import { expect, it } from 'vitest';
import { gist, startWorld } from './support/world.ts';

const { SUI, USDC } = COINS;
const SALE = { sell: USDC, amount: 20n * ONE_USDC };
const MINIMUM = 9_900_000_000n;

async function expectAnswers(owner, cases) {
  for (const [name, what, expected] of cases) expect(gist(await owner.check(what)), name).toBe(expected);
}

it.each(['swapOnCetus', 'swapOnDeepBook'])(
  "holds %s to the owner's minimum output, as the price moves",
  async (swap) => {
    const world = await startWorld();
    const step = { do: swap, ...SALE, minimum: MINIMUM };
    const owner = await world.owner('swapper', () => [step]);
    const leftOut = swap === 'swapOnCetus' ? 'ask missing-call' : 'ask low-minimum';
    await expectAnswers(owner, [
      ['a minimum of 0', { ...step, minimum: 0n }, 'ask low-minimum'],
      ['no minimum', { ...step, minimum: undefined }, leftOut],
    ]);
    world.chain.setSuiPrice(4 / 3);
    await expectAnswers(owner, [['the old minimum, now far too low', step, 'ask low-minimum']]);
    world.chain.setSuiPrice(8 / 3);
    await expectAnswers(owner, [['the same ratio', { ...step, minimum: (MINIMUM * 3n) / 4n }, 'allow']]);
  },
);

it('is not content with a minimum that is checked on other coins than the output', async () => {
  const world = await startWorld();
  const owner = await world.owner('swapper', () => [{ do: 'swapOnCetus', ...SALE, minimum: MINIMUM }]);
  const checking = (pick) => {
    const tx = new Transaction();
    const coins = calls.swapOnCetus(tx, world.chain.purse(owner.address).coin(tx, USDC, SALE.amount), SALE);
    const target = `${UPGRADES.cetusRouter}::router::check_coin_threshold`;
    tx.moveCall({ target, typeArguments: [SUI], arguments: [pick(tx, coins[1]), tx.pure.u64(MINIMUM)] });
    tx.transferObjects(coins, owner.address);
    return tx;
  };
  const toppedUp = (tx, output) => {
    tx.mergeCoins(output, [tx.splitCoins(tx.gas, [MINIMUM])[0]]);
    return output;
  };
  await expectAnswers(owner, [
    ['the gas coin', checking((tx) => tx.gas), 'ask unusual-argument'],
    ["the output and the wallet's own SUI", checking(toppedUp), 'ask unusual-argument'],
    ['the output', checking((_, output) => output), 'allow'],
  ]);
});

it("holds a limit order to the owner's side, price and size, whatever its id and deadline", async () => {
  const world = await startWorld();
  const now = world.clock.now();
  const buy = { do: 'placeOrder', side: 'buy', quantity: 10n * ONE_SUI, price: 2n * ONE_USDC };
  const owner = await world.owner('trader', (round) => [
    { ...buy, id: BigInt(round), expiresAt: now - (14 - round) * 4 * DAY + 6 * HOUR },
  ]);
  const order = { ...buy, id: 4242n, expiresAt: now + 6 * HOUR };
  await expectAnswers(owner, [
    [
      '10,000 sold at 0.002',
      { ...order, side: 'sell', quantity: 10_000n * ONE_SUI, price: 2000n },
      'ask unusual-argument',
    ],
    ['the other side', { ...order, side: 'sell' }, 'ask unusual-argument'],
    ['another price', { ...order, price: 20n * ONE_USDC }, 'ask unusual-argument'],
    ['another size', { ...order, quantity: 11n * ONE_SUI }, 'ask unusual-argument'],
    ['no deadline', { ...order, expiresAt: undefined }, 'ask unusual-argument'],
    ['the same order', order, 'allow'],
  ]);
});

it('lets an order on a side that the owner seldom takes commit to less than theirs, and never to more', async () => {
  const world = await startWorld();
  const order = (side, quantity, price) => ({
    do: 'placeOrder',
    side,
    quantity: quantity * ONE_SUI,
    price: price * ONE_USDC,
  });
  const owner = await world.owner('trader', (round) => [order(round === 9 ? 'sell' : 'buy', 10n, 2n)]);
  await expectAnswers(owner, [
    ['selling for less', order('sell', 10n, 1n), 'ask unusual-argument'],
    ['selling more', order('sell', 11n, 3n), 'ask unusual-argument'],
    ['the usual order at another price', order('buy', 10n, 1n), 'ask unusual-argument'],
    ['selling less, for more', order('sell', 9n, 3n), 'allow'],
  ]);
});

it("holds a bridge to the owner's address and chains", async () => {
  const world = await startWorld();
  const bridge = {
    do: 'bridge',
    amount: 50n * ONE_USDC,
    chainId: 10,
    to: 'noble1qv9pzxqlyckngw6zf9g9whn9d3eh4qvg37tfmf',
  };
  const owner = await world.owner('bridger', (round) => [{ ...bridge, chainId: round % 2 ? 10 : 12 }]);
  await expectAnswers(owner, [
    ['bech32', { ...bridge, to: 'noble1z4k7m2xw9rtd0ce5vhs8u3ja6lgnpqyf2d9e7c' }, 'ask unusual-argument'],
    ['base58', { ...bridge, to: '7Np41oeYqPefeNQEHSv1UDhYrehxin3NStELsSKCT4K2' }, 'ask unusual-argument'],
    ['no address', { ...bridge, to: '' }, 'ask unusual-argument'],
    ["a chain between the owner's two", { ...bridge, chainId: 11 }, 'ask unusual-argument'],
    ['the same', bridge, 'allow'],
  ]);
});

it('asks about a new package version until the owner approves it, and about an object that the owner never used', async () => {
  const world = await startWorld();
  const { chain, clock } = world;
  const deposit = { do: 'deposit', amount: 20n * ONE_USDC };
  const owner = await world.owner('saver', () => [deposit]);

  const intoOther = new Transaction();
  const otherCap = chain.world.mint(owner.address, TYPES.obligationCap);
  calls.deposit(intoOther, chain.purse(owner.address).coin(intoOther, USDC, deposit.amount), otherCap);
  await expectAnswers(owner, [['another position', intoOther, 'ask unfamiliar-object']]);
  chain.world.remove(otherCap);

  chain.world.packages.upgrade('suilend');
  const bytes = chain.bytes(owner.address, deposit);
  const answer = await owner.check(bytes);
  expect(gist(answer)).toBe('ask unfamiliar-version');
  await owner.route('POST', `requests/${answer.request}/approve`);
  expect(gist(await owner.check(bytes))).toBe('allow');
  chain.execute(bytes);
  clock.advance(4 * DAY);
  expect(gist(await owner.check(deposit))).toBe('allow');
});
