import { expect, it } from 'vitest';
import { inCoins, percent } from './figures.ts';

it.each([
  [0n, 0, '0'],
  [0n, 9, '0'],
  [100n, 0, '100'],
  [1n, 6, '0.000001'],
  [600_000_000n, 6, '600'],
  [2n ** 64n - 1n, 9, '18446744073.709551615'],
])('%s base units with %i decimals are %s coins', (units, decimals, text) => {
  expect(inCoins(units, decimals)).toBe(text);
});

it('rounds a share down, but not for the error in a float', () => {
  expect([0.846, 0.996, 0.29, 1].map(percent)).toEqual(['84%', '99%', '29%', '100%']);
});
