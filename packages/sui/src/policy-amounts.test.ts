import { resolvePolicy, SUI } from '@shadowright/core';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { inSmallestUnits } from './policy-amounts.ts';
import { describeAmount, KNOWN_COINS, knownCoin } from './protocols/coins.ts';

const USDC = '0xdba34672e30cb065b1f93e3ab55318768fd6fef66c15942c9f7cb846e2f900e7::usdc::USDC';
const RARE = `0x${'a'.repeat(64)}::rare::RARE`;
const findCoin = async (type) => (type === RARE ? { symbol: 'RARE', decimals: 2 } : knownCoin(type));
const capsOf = async (amountCaps) =>
  resolvePolicy(await inSmallestUnits({ categories: { swap: { amountCaps } } }, findCoin)).rules.swap
    .amountCaps;

it.each([
  ['25 SUI', { [SUI]: '25000000000' }],
  [['0.5 sui', '100USDC'], { [SUI]: '500000000', [USDC]: '100000000' }],
  [{ '0x2::sui::SUI': '25 SUI' }, { [SUI]: '25000000000' }],
  [{ USDC: '1.50 USDC' }, { [USDC]: '1500000' }],
  [{ '0x2::sui::SUI': 25 }, { [SUI]: '25' }],
  [{ [RARE]: '3 RARE' }, { [RARE]: '300' }],
  [`3 ${RARE}`, { [RARE]: '300' }],
])('reads %j', async (written, caps) => {
  expect(await capsOf(written)).toEqual(caps);
});

it.each([
  [
    { [USDC.toLowerCase()]: 25 },
    /categories.swap.amountCaps: .*knows no such coin. USDC is spelt 0xdba3.*::USDC/,
  ],
  [{ '0xb::made::UP': 25 }, /knows no such coin$/],
  ['3 RARE', /expected a full coin type/],
  [{ [USDC]: '25 SUI' }, /whose symbol is USDC/],
  [{ SUI: 25 }, /a number and its coin/],
  [{ [SUI]: 2.5 }, /a number and its coin/],
  ['25', /a number and its coin/],
  ['1,000 USDC', /without commas/],
  ['1e3 SUI', /a number and its coin/],
  ['-1 SUI', /a number and its coin/],
  ['0.0000001 USDC', /more than 6 decimals/],
  [['1 SUI', '2 SUI'], /listed twice/],
  [{ SUI: '1 SUI', '0x2::sui::SUI': 2 }, /listed twice/],
])('refuses %j', async (written, message) => {
  await expect(capsOf(written)).rejects.toThrow(message);
});

it('reads back every amount as it is printed', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...KNOWN_COINS.keys()),
      fc.bigInt(0n, 2n ** 64n),
      async (coin, units) => {
        expect(await capsOf(describeAmount(coin, units))).toEqual({ [coin]: `${units}` });
      },
    ),
  ));
