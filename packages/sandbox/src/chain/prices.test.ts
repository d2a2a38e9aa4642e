import { expect, it } from 'vitest';
import { COINS, ONE_SUI, ONE_USDC } from '../move/mainnet.ts';
import { Chain } from './chain.ts';

function usdcGained(node) {
  return BigInt(node.effects.balanceChangesJson.find(({ coinType }) => coinType === COINS.USDC).amount);
}

it.each(['swapOnCetus', 'swapOnDeepBook'])('%s follows the price of SUI', (swap) => {
  const chain = new Chain();
  const { address } = chain.wallet('seller');
  const sell = () => usdcGained(chain.act(address, { do: swap, sell: COINS.SUI, amount: 10n * ONE_SUI }));
  expect(sell()).toBe(20n * ONE_USDC);
  chain.setSuiPrice(1.5);
  expect(sell()).toBe(15n * ONE_USDC);
});

it.each([0, -1, Number.NaN, Number.POSITIVE_INFINITY])('refuses a price of %s', (price) => {
  expect(() => new Chain().setSuiPrice(price)).toThrow(/A price must be/);
});
