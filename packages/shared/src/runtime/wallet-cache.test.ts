import { expect, it } from 'vitest';
import { WalletCache } from './wallet-cache.ts';

it('drops the wallets that were longest idle when another grows, and keeps one that is larger than the whole', () => {
  const cache = new WalletCache(100);
  for (const wallet of ['a', 'b', 'c']) cache.set(wallet, wallet, 30);
  cache.delete('c');
  cache.resize('c', 'c', 30);
  expect([[...cache.keys()], cache.hasOverflowed]).toEqual([['b', 'a'], false]);

  cache.resize('a', 'a', 80);
  expect([[...cache.keys()], cache.hasOverflowed]).toEqual([['a'], true]);
  cache.resize('a', 'a', 500);
  expect(cache.get('a')).toBe('a');
});
