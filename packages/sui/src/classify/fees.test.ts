import { SUI } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { APP, activityOf, FRIEND, id, ME, ONE, STRANGER, transactionOf, USDC } from '../testing/example.ts';
import { CENT, MEME, pays, pet, read } from '../testing/readings.ts';
import { formerReading } from './classify.ts';

const SPONSOR = id('5');
const USDT = `${id('37')}::usdt::USDT`;

describe.each([
  ['a sponsor is repaid in USDC', SPONSOR, pays(CENT, USDC, SPONSOR)],
  ['a sponsor is repaid in SUI', SPONSOR, pays(ONE / 200n, SUI, SPONSOR)],
  ['a sponsor is repaid in its own coin', SPONSOR, pays(CENT, `${APP}::gas::GAS`, SPONSOR)],
  ["a sponsor's treasury is repaid", SPONSOR, pays(CENT, USDC, STRANGER)],
  ['an app takes a fee', ME, pays(25n * CENT, USDC, STRANGER)],
  ['a sponsor is repaid in another dollar coin', SPONSOR, pays(CENT, USDT, SPONSOR)],
  ['an app takes a fee in another dollar coin', ME, pays(25n * CENT, USDT, STRANGER)],
])('where %s', (_, gasOwner, fee) => {
  it.each([
    ['a payment of SUI', { moves: pays(50n * ONE, SUI, FRIEND) }],
    ['a payment of an unknown coin', { moves: pays(ONE, MEME, FRIEND) }],
    ['a gift', { moves: [], objects: [pet(ME, FRIEND)] }],
    ['a stake', { does: ['0x3::sui_system::request_add_stake'], moves: [[-100n * ONE, SUI]] }],
    ['a claim', { does: [`${APP}::farm::run`], moves: [[30n * ONE, SUI]] }],
    [
      'a swap',
      {
        does: [`${APP}::pool::swap`],
        moves: [
          [-10n * ONE, SUI],
          [ONE, MEME],
        ],
      },
    ],
  ])('%s reads as it does without the fee', (_, example) => {
    expect(read({ ...example, gasOwner, moves: [...example.moves, ...fee] })).toEqual(read(example));
  });
});

describe('a payment of one SUI', () => {
  const moves = pays(ONE, SUI, FRIEND);
  it.each([
    ['a flat fee of an eighth of it', { moves: pays(25n * CENT, USDC, STRANGER) }],
    ['a few units of an unknown coin', { moves: pays(CENT, MEME, STRANGER) }],
    ['a fee that a router keeps', { does: [`${APP}::router::send`], moves: [[-CENT, USDC]] }],
    [
      'a call that collects a fee',
      { does: [`${APP}::fees::collect_fee`], moves: pays(CENT, USDC, STRANGER) },
    ],
    [
      'a call that pays for gas',
      { does: [`${APP}::paymaster::pay_gas`], gasOwner: SPONSOR, moves: [[-CENT, USDC]] },
    ],
    [
      'a call that repays the sponsor',
      { does: [`${APP}::gas_station::repay`], gasOwner: SPONSOR, moves: pays(CENT, USDC, SPONSOR) },
    ],
    [
      "a repayment in SUI to the sponsor's treasury",
      { gasOwner: SPONSOR, moves: pays(ONE / 200n, SUI, STRANGER) },
    ],
  ])('reads the same beside %s', (_, example) => {
    expect(read({ ...example, moves: [...moves, ...example.moves] })).toEqual(read({ moves }));
  });

  it('counts a share that the router keeps of the same coin', () => {
    const example = { does: [`${APP}::router::send`], moves: [...moves, [-ONE / 100n, SUI]] };
    expect(read(example)).toMatchObject({ verb: 'send', target: FRIEND, amount: ONE + ONE / 100n });
  });
});

it.each([
  ['vault::stake', [-50n * ONE, SUI], [[-10n * CENT, USDC]]],
  ['vault::unstake', [50n * ONE, SUI], [[-CENT, USDC]]],
  ['vault::withdraw', [5000n * CENT, USDC], [[-ONE / 100n, SUI]]],
  ['vault::withdraw', [ONE, MEME], pays(10n * CENT, USDC, STRANGER)],
])('%s is about its own coin, whoever gets the fee', (call, move, fee) => {
  const does = [`${APP}::${call}`];
  expect(read({ does, moves: [move, ...fee] })).toEqual(read({ does, moves: [move] }));
});

it.each([
  ['a payment that is smaller than the repayment', { moves: pays(ONE / 1000n, SUI, FRIEND) }],
  ['a call that moves nothing', { does: [`${APP}::dao::poke`], moves: [] }],
])('a sponsor is never the point of %s', (_, example) => {
  const moves = [...example.moves, ...pays(CENT, USDC, SPONSOR)];
  expect(read({ ...example, gasOwner: SPONSOR, moves })).toEqual(read(example));
});

it('takes less than one of an unknown coin for a fee, beside a payment that is too large to be one', () => {
  const moves = [...pays(500n * ONE, SUI, FRIEND), ...pays(ONE / 100n, MEME, STRANGER)];
  expect(read({ moves })).toMatchObject({ target: FRIEND, coin: SUI });
});

it('names the recipient of the coin that it names', () => {
  const moves = [...pays(ONE, MEME, FRIEND), ...pays(5000n * CENT, USDC, STRANGER)];
  expect(read({ moves })).toMatchObject({ target: STRANGER, coin: USDC });
});

describe('a payment that is no fee', () => {
  it('is still the point where it goes to the sponsor', () => {
    const moves = [...pays(5000n * CENT, USDC, SPONSOR), ...pays(ONE / 100n, SUI, STRANGER)];
    expect(read({ gasOwner: SPONSOR, moves })).toMatchObject({ target: SPONSOR, amount: 5000n * CENT });
  });

  it("is still the price where a shop's call passes it to the sponsor", () => {
    const example = { does: [`${APP}::shop::pay`], gasOwner: SPONSOR, moves: pays(ONE, MEME, SPONSOR) };
    expect(read(example)).toMatchObject({ coin: MEME, amount: ONE });
  });

  it.each([
    [
      "a friend's collectible",
      { does: [`${APP}::marketplace::buy`], objects: [pet(null, FRIEND)], moves: pays(ONE, SUI, STRANGER) },
    ],
    ['a membership', { does: [`${APP}::club::pay_fee`, `${APP}::club::join`], moves: [[-ONE, SUI]] }],
  ])('is still the price of %s', (_, example) => {
    expect(read(example)).toMatchObject({ category: expect.stringMatching(/nft|other/), amount: ONE });
  });

  it('is still a payment where it is small and alone', () => {
    expect(read({ gasOwner: SPONSOR, moves: pays(CENT, USDC, SPONSOR) })).toMatchObject({
      verb: 'send',
      target: SPONSOR,
    });
  });
});

it('keeps a fee in the footprint, and can tell what version 0.1 made of it', () => {
  const example = {
    does: [],
    gasOwner: SPONSOR,
    moves: [...pays(50n * ONE, SUI, FRIEND), ...pays(CENT, USDC, SPONSOR)],
  };
  expect(activityOf(example).footprint.paid).toHaveLength(2);
  expect(formerReading(transactionOf(example))).toMatchObject({
    action: { target: SPONSOR, coin: USDC },
    amount: CENT,
  });
});
