import { SUI } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { STAKED_SUI, SYSTEM } from '../move-types.ts';
import { readTransaction } from '../read/transaction.ts';
import {
  APP,
  activityOf,
  type Example,
  FRIEND,
  id,
  ME,
  ONE,
  owned,
  packageOf,
  payment,
  STRANGER,
  shared,
  USDC,
} from '../testing/example.ts';
import { noRealData, realRows } from '../testing/real-data.ts';
import { classify } from './classify.ts';

const [CETUS, SUILEND, SPRING, SEVEN_K, TRADEPORT] = ['Cetus', 'Suilend', 'SpringSui', '7k', 'TradePort'].map(
  packageOf,
);
const VALIDATOR = id('7');
const sells: Example['moves'] = [
  [-ONE, USDC],
  [ONE, SUI],
];
const gets = (name: string): Example['objects'] => [
  { id: id('1'), type: `${APP}::things::${name}`, from: null, to: ME },
];
const actionOf = (example: Example) => activityOf(example).action;

describe('an unknown protocol is judged by what moved', () => {
  it.each<[string, Partial<Example>, string, string]>([
    ['one coin for another', { moves: sells }, 'swap', 'swap'],
    ['coins in', { moves: [[ONE, USDC]] }, 'claim', 'claim'],
    ['coins out', { moves: [[-ONE, USDC]] }, 'defi', 'deposit'],
    ['coins for a receipt', { moves: [[-ONE, USDC]], objects: gets('Receipt') }, 'defi', 'deposit'],
    [
      'a receipt for coins',
      {
        moves: [[ONE, USDC]],
        objects: [{ id: id('1'), type: `${APP}::things::Receipt`, from: ME, to: null }],
      },
      'defi',
      'withdraw',
    ],
    ['coins for a collectible', { moves: [[-ONE, SUI]], objects: gets('Penguin') }, 'nft', 'mint'],
    ['coins passed on', { moves: payment(ONE).moves }, 'transfer', 'send'],
    ["an oracle's fee", { moves: payment(1n).moves }, 'other', 'do it'],
    ['nothing', {}, 'other', 'do it'],
  ])('%s', (_, example, category, verb) => {
    expect(actionOf({ does: [`${APP}::app::doIt_v2`], ...example })).toMatchObject({ category, verb });
  });
});

describe('the outer call decides', () => {
  it('a route through a staking pool is a swap at the aggregator', () => {
    const does = [`${SPRING}::liquid_staking::mint`, `${CETUS}::router::swap`, `${SEVEN_K}::settle::settle`];
    expect(actionOf({ does, moves: sells })).toEqual({
      category: 'swap',
      verb: 'swap',
      target: SEVEN_K,
      coin: USDC,
      intoCoin: SUI,
    });
  });

  it('liquid staking is at the protocol, whichever validator it picks', () => {
    const events = [
      { type: `${SYSTEM}::validator::StakingRequestEvent`, json: { validator_address: VALIDATOR } },
    ];
    expect(actionOf({ does: [`${SPRING}::liquid_staking::mint`], events }).target).toBe(SPRING);
  });

  it('closing a position is no claim, though it collects fees', () => {
    expect(actionOf({ does: [`${CETUS}::pool::collect_fee`, `${CETUS}::pool::close_position`] }).verb).toBe(
      'remove liquidity',
    );
  });

  it('a claim stays a claim of its reward when it pays an oracle, redeems and swaps', () => {
    const does = [
      `${packageOf('Pyth')}::pyth::update_single_price_feed`,
      `${SUILEND}::lending_market::claim_rewards`,
      `${SUILEND}::lending_market::redeem_ctokens_and_withdraw_liquidity`,
      `${CETUS}::router::swap`,
    ];
    expect(
      actionOf({
        does,
        moves: [
          [-1n, SUI],
          [ONE, USDC],
        ],
      }),
    ).toMatchObject({ category: 'claim', target: SUILEND, coin: USDC });
  });

  it('a deposit that also compounds rewards is a deposit', () => {
    const does = [
      `${SUILEND}::lending_market::claim_rewards_and_deposit`,
      `${SUILEND}::lending_market::deposit_ctokens_into_obligation`,
    ];
    expect(actionOf({ does, moves: [[-ONE, USDC]] }).verb).toBe('deposit');
  });

  it('a purchase is at the marketplace, and its royalties are no transfer', () => {
    const does = ['0x2::kiosk::purchase', `${TRADEPORT}::kiosk_listings::buy`, `${APP}::royalty_rule::pay`];
    expect(actionOf({ does, moves: payment(ONE).moves })).toMatchObject({
      category: 'nft',
      verb: 'buy',
      target: TRADEPORT,
    });
  });

  it('what a route leaves over is not what the swap bought', () => {
    const moves: Example['moves'] = [
      [-ONE, `${APP}::meme::MEME`],
      [3n, USDC],
      [ONE, SUI],
    ];
    expect(actionOf({ does: [`${CETUS}::router::swap`], moves }).intoCoin).toBe(SUI);
  });
});

describe('native staking', () => {
  it("reads the validator from the call's argument", () => {
    const does: Example['does'] = (tx) =>
      tx.moveCall({
        target: '0x3::sui_system::request_add_stake',
        arguments: [shared(tx, '0x5'), tx.splitCoins(tx.gas, [ONE]), tx.pure.address(VALIDATOR)],
      });
    expect(activityOf({ does, moves: [[-ONE, SUI]] })).toMatchObject({
      action: { verb: 'stake', target: VALIDATOR, coin: SUI },
      amount: ONE,
    });
  });

  it.each([
    [{ validator_address: VALIDATOR }, VALIDATOR],
    [null, SYSTEM],
  ])("reads an unstake's validator from its event, if that has fields: %j", (json, target) => {
    const events = [{ type: '0x3::validator::UnstakingRequestEvent', json }];
    expect(actionOf({ does: ['0x3::sui_system::request_withdraw_stake'], events }).target).toBe(target);
  });
});

describe('transfers', () => {
  it.each([
    [`${APP}::things::Penguin`, 'nft'],
    [STAKED_SUI, 'transfer'],
  ])('sending a %s is %s', (type, category) => {
    const does: Example['does'] = (tx) => tx.transferObjects([owned(tx, id('1'))], FRIEND);
    expect(actionOf({ does, objects: [{ id: id('1'), type, from: ME, to: FRIEND }] })).toMatchObject({
      category,
      target: FRIEND,
      coin: null,
    });
  });

  it('several recipients and coins give one action in any order, and all are in the footprint', async () => {
    const moves: NonNullable<Example['moves']> = [
      [-ONE, SUI],
      [ONE, SUI, APP],
      [-3n * ONE, USDC],
      [ONE, USDC, FRIEND],
      [2n * ONE, USDC, STRANGER],
    ];
    await fc.assert(
      fc.property(fc.shuffledSubarray(moves, { minLength: 5 }), (shuffled) => {
        const { action, footprint } = activityOf({ ...payment(ONE), moves: shuffled });
        expect(action).toMatchObject({ target: STRANGER, coin: USDC });
        expect(footprint.paid.map(({ to }) => to)).toEqual([FRIEND, STRANGER, APP]);
      }),
      { numRuns: 30 },
    );
  });
});

describe.skipIf(noRealData)('real mainnet transactions', () => {
  it.each([
    ['transactions', 'labels'],
    ['busy-wallet', 'labels-extra'],
  ])('%s agree with %s at least nine times in ten', (file, labelFile) => {
    const nodes = new Map(realRows<{ digest: string }>(file).map((node) => [node.digest, node]));
    const labels = realRows<{ digest: string; category: string; alsoAcceptable: string[] }>(labelFile).filter(
      ({ digest }) => nodes.has(digest),
    );
    const agreed = labels.filter(({ digest, category, alsoAcceptable }) => {
      const result = classify(readTransaction(nodes.get(digest)));
      return [category, ...alsoAcceptable].includes(
        'skip' in result ? 'skip' : result.activity.action.category,
      );
    });
    expect(agreed.length / labels.length).toBeGreaterThanOrEqual(0.9);
  });
});
