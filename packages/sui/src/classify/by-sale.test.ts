import { SUI } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { APP, ME, ONE, POOL, STRANGER, USDC } from '../testing/example.ts';
import { CENT, kiosk, MEME, pet, read } from '../testing/readings.ts';

describe('a sale whose fee exceeds its proceeds', () => {
  const sold = [-ONE, MEME];
  it.each([
    ['goes to an address', 'curve::trade', [sold, [-4n * CENT, USDC], [5n * CENT, USDC, STRANGER]], USDC],
    ['stays in the contract', 'curve::sell', [sold, [-4n * CENT, USDC]], USDC],
    ['is in SUI', 'curve::sell_exact_in', [sold, [-ONE / 100n, SUI]], SUI],
    ['is taken by a swap', 'pool::swap', [sold, [-4n * CENT, USDC]], USDC],
    ['is taken by a trade', 'curve::trade', [sold, [-4n * CENT, USDC]], USDC],
    ['equals them', 'curve::trade', [sold, [5n * CENT, USDC, STRANGER]], USDC],
    ['is in another unknown coin', 'curve::sell', [sold, [-CENT, `${APP}::gas::GAS`]], `${APP}::gas::GAS`],
  ])('is a swap where the fee %s', (_, call, moves, intoCoin) => {
    expect(read({ does: [`${APP}::${call}`], moves })).toMatchObject({
      category: 'swap',
      coin: MEME,
      intoCoin,
      amount: ONE,
    });
  });

  it('is a swap where a second call takes the fee', () => {
    const does = [`${APP}::curve::sell`, `${POOL}::fees::deposit_fee`];
    expect(read({ does, moves: [sold, [-4n * CENT, USDC]] })).toMatchObject({
      verb: 'swap',
      target: APP,
      coin: MEME,
    });
  });

  it.each([
    [
      [
        [-ONE / 10n, SUI],
        [ONE, SUI, STRANGER],
      ],
    ],
    [[[ONE, SUI]]],
  ])('is a sale from a kiosk, whatever is left', (moves) => {
    const example = { does: [`${APP}::shop::sell`], moves, objects: [kiosk, pet('OBJECT', 'OBJECT')] };
    expect(read(example)).toMatchObject({ category: 'nft', verb: 'sell' });
  });

  it('is a sale of a collectible too', () => {
    const example = { does: [`${APP}::shop::sell`], moves: [[-ONE / 100n, SUI]], objects: [pet(ME, null)] };
    expect(read(example)).toMatchObject({ category: 'nft', verb: 'sell' });
  });
});
