import type { Transaction } from '@mysten/sui/transactions';
import { DAY, SUI } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { coinObjectType } from '../move-types.ts';
import {
  APP,
  AT,
  type Example,
  FRIEND,
  id,
  ME,
  ONE,
  owned,
  POOL,
  packageOf,
  shared,
  transactionOf,
  USDC,
} from '../testing/example.ts';
import { again, holding, scriptOf } from '../testing/rebuilding.ts';
import { needsOf, rebuild } from './rebuild.ts';

const [OLD, OLDER, CAP] = [id('4'), id('5'), id('6')];
const LST = `${APP}::lst::LST`;
const oldCoin = (id: string, coin: string, to: string | null) => ({
  id,
  type: coinObjectType(coin),
  from: ME,
  to,
});

const claim: Example = {
  does: (tx) =>
    tx.transferObjects(
      [tx.moveCall({ target: `${APP}::farm::claim`, arguments: [shared(tx, POOL), owned(tx, CAP)] })],
      ME,
    ),
  moves: [[ONE, USDC]],
  objects: [{ id: CAP, type: `${APP}::farm::Ticket`, from: ME, to: ME }],
};

/** Sells 10,000 units of USDC over two pools, for at least 0.99 SUI, within a minute. */
const route = transactionOf({
  does: (tx) => {
    tx.mergeCoins(owned(tx, OLD), [owned(tx, OLDER)]);
    const [first, second] = tx.splitCoins(owned(tx, OLD), [3333n, 6667n]);
    const numbers = [10_000n, 990_000_000n, AT + 60_000, 30].map((value) => tx.pure.u64(value));
    tx.moveCall({ target: `${APP}::router::swap`, arguments: [first, second, ...numbers] });
  },
  moves: [
    [-10_000n, USDC],
    [ONE, SUI],
  ],
  objects: [oldCoin(OLD, USDC, ME), oldCoin(OLDER, USDC, null)],
});

describe('reusing a precedent', () => {
  it('repeats a claim with the same objects', () => {
    expect(scriptOf(rebuild(again(transactionOf(claim)), holding(SUI, [])))).toEqual([
      'farm::claim(0xff, 0x66)',
      'transfer(#0, 0xaa)',
    ]);
  });

  it('tries the version last used, and then the newest', () => {
    const request = again(transactionOf(claim));
    const called = (newest: string) => {
      const rebuilt = rebuild(request, { ...holding(SUI, []), packages: new Map([[APP, newest]]) });
      return (
        'attempts' in rebuilt &&
        rebuilt.attempts.map(({ kind }) => kind.programmableTransaction.commands[0]?.moveCall?.package)
      );
    };
    expect(needsOf(request)).toEqual({ balances: [], objects: [], packages: [APP] });
    expect([called(APP), called(id('2'))]).toEqual([[APP], [APP, id('2')]]);
  });

  it("resizes a route's parts and its minimum, and moves its deadline", () => {
    expect(scriptOf(rebuild(again(route, { coin: USDC, amount: 5000n }), holding(USDC, [9000n])))).toEqual([
      'split(0x1, 1666, 3334)',
      `router::swap(#0, #0, 5000, 495000000, ${AT + DAY + 60_000}, 30)`,
    ]);
  });

  it('makes the parts add up to whatever the wallet holds, up to the usual amount', async () => {
    await fc.assert(
      fc.property(fc.bigInt(1n, 20_000n), (held) => {
        const [, first = '', second = ''] =
          /(\d+), (\d+)\)/.exec(scriptOf(rebuild(again(route), holding(USDC, [held])))[0] ?? '') ?? [];
        expect(BigInt(first) + BigInt(second)).toBe(held < 10_000n ? held : 10_000n);
      }),
    );
  });

  it('borrows a coin from the address balance, and gives back the rest', () => {
    const script = scriptOf(rebuild(again(route), holding(USDC, [], ONE)));
    expect([script[0], script.at(-1)]).toEqual([
      'coin::redeem_funds(withdraw 10000)',
      'coin::send_funds(#0, 0xaa)',
    ]);
  });

  it('takes from coin objects what came from the address balance', () => {
    const does = (tx: Transaction) => {
      const withdrawal = tx.withdrawal({ amount: 7000n, type: USDC });
      const coin = tx.moveCall({
        target: '0x2::coin::redeem_funds',
        typeArguments: [USDC],
        arguments: [withdrawal],
      });
      tx.moveCall({ target: `${APP}::vault::deposit`, arguments: [coin] });
    };
    const request = again(transactionOf({ does, moves: [[-7000n, USDC]] }));
    expect(scriptOf(rebuild(request, holding(USDC, [ONE])))).toEqual([
      'split(0x1, 7000)',
      'vault::deposit(#0)',
    ]);
  });

  it('never hands the gas coin to a call that took a coin of SUI', () => {
    const does = (tx: Transaction) =>
      tx.moveCall({ target: `${APP}::pool::swap`, arguments: [owned(tx, OLD)] });
    const precedent = transactionOf({
      does,
      moves: [
        [-ONE, SUI],
        [ONE, USDC],
      ],
      objects: [oldCoin(OLD, SUI, ME)],
    });
    expect(scriptOf(rebuild(again(precedent), holding(SUI, [5n * ONE])))).toEqual([
      `split(gas, ${ONE})`,
      'pool::swap(#0)',
    ]);
  });

  it('brings all that was split off, where some of it came back', () => {
    const does = (tx: Transaction) =>
      tx.moveCall({
        target: `${APP}::pool::add_liquidity`,
        arguments: [tx.splitCoins(owned(tx, OLD), [5500n])],
      });
    const precedent = transactionOf({ does, moves: [[-5000n, USDC]], objects: [oldCoin(OLD, USDC, ME)] });
    expect(scriptOf(rebuild(again(precedent), holding(USDC, [5200n, 900n]))).slice(0, 2)).toEqual([
      'merge(0x1, 0x2)',
      'split(0x1, 5500)',
    ]);
  });

  it('uses exactly the amount that is named, and raises no fee with it', () => {
    const does = (tx: Transaction) => {
      const [fee, rest] = tx.splitCoins(tx.gas, [ONE / 10n, ONE]);
      tx.transferObjects([fee], FRIEND);
      tx.moveCall({ target: `${APP}::vault::deposit`, arguments: [rest] });
    };
    const moves: Example['moves'] = [
      [(-11n * ONE) / 10n, SUI],
      [ONE / 10n, SUI, FRIEND],
    ];
    const request = { ...again(transactionOf({ does, moves })), amount: 3n * ONE, exact: true };
    expect(scriptOf(rebuild(request, holding(SUI, [9n * ONE])))[0]).toBe('split(gas, 100000000, 2900000000)');
    expect(rebuild(request, holding(SUI, [2n * ONE]))).toMatchObject({ outcome: 'would-fail' });
  });

  it('never lowers a price to what the wallet holds', () => {
    const does = (tx: Transaction) =>
      tx.moveCall({ target: `${APP}::nft::mint`, arguments: [tx.splitCoins(tx.gas, [ONE])] });
    const request = again(transactionOf({ does, moves: [[-ONE, SUI]] }));
    expect(rebuild(request, holding(SUI, [ONE / 2n]))).toMatchObject({ outcome: 'would-fail' });
  });

  it('says that an emptied wallet has too little', () => {
    expect(rebuild(again(route), holding(USDC, []))).toEqual({
      outcome: 'would-fail',
      reason: 'Insufficient balance: it needs 0.01 USDC, and the wallet holds 0 USDC.',
    });
  });

  it('uses another ticket in place of one that was used up', () => {
    const type = `${APP}::farm::Ticket`;
    const request = again(transactionOf({ ...claim, objects: [{ id: CAP, type, from: ME, to: null }] }));
    const having = (...ids: string[]) =>
      rebuild(request, {
        ...holding(SUI, []),
        objects: new Map([[type, ids.map((id) => ({ id, json: null }))]]),
      });
    expect(needsOf(request).objects).toEqual([type]);
    expect(scriptOf(having('0x9'))[0]).toBe('farm::claim(0xff, 0x9)');
    expect(having()).toEqual({
      outcome: 'would-fail',
      reason: 'The wallet holds no Ticket for this to use.',
    });
  });

  it.each<[string, Example]>([
    ['"publish"', { does: (tx) => tx.publish({ modules: [], dependencies: [] }) }],
    [
      'one particular object',
      {
        does: (tx) => tx.transferObjects([owned(tx, CAP)], FRIEND),
        objects: [{ id: CAP, type: `${APP}::a::Nft`, from: ME, to: FRIEND }],
      },
    ],
    [
      'deleted a shared object',
      { ...claim, objects: [{ id: POOL, type: `${APP}::farm::Farm`, from: 'SHARED', to: null }] },
    ],
  ])('leaves it to the owner, and says why: %s', (why, example) => {
    expect(rebuild(again(transactionOf(example)), holding(SUI, []))).toEqual({
      outcome: 'owner-must-sign',
      reason: expect.stringContaining(why),
    });
  });
});

describe.each([
  ['SpringSui', 'liquid_staking::mint', 'liquid_staking::redeem'],
  ['AlphaFi stSUI', 'liquid_staking::mint', 'liquid_staking::redeem'],
  ['Haedal', 'staking::request_stake_coin', 'staking::request_unstake_instant_coin'],
  ['Volo', 'stake_pool::stake', 'stake_pool::unstake'],
  ['Aftermath afSUI', 'staked_sui_vault::request_stake', 'staked_sui_vault::request_unstake_atomic'],
])('liquid staking at %s', (protocol, stake, unstake) => {
  const calls = (name: string, coin: (tx: Transaction) => ReturnType<typeof owned>) => (tx: Transaction) =>
    tx.transferObjects(
      [tx.moveCall({ target: `${packageOf(protocol)}::${name}`, arguments: [shared(tx, POOL), coin(tx)] })],
      ME,
    );

  it('stakes what SUI there is, and never the last of it', () => {
    const does = calls(stake, (tx) => tx.splitCoins(tx.gas, [5n * ONE]) as never);
    const request = again(
      transactionOf({
        does,
        moves: [
          [-5n * ONE, SUI],
          [4n * ONE, LST],
        ],
      }),
    );
    expect(scriptOf(rebuild(request, holding(SUI, [2n * ONE]))).slice(0, 2)).toEqual([
      'split(gas, 1980000000)',
      `${stake}(0xff, #0)`,
    ]);
    expect(rebuild(request, holding(SUI, [ONE / 10n]))).toMatchObject({ outcome: 'would-fail' });
  });

  it('redeems all that the wallet now holds, as the owner did', () => {
    const does = calls(unstake, (tx) => owned(tx, OLD));
    const request = again(
      transactionOf({
        does,
        moves: [
          [-5000n, LST],
          [5100n, SUI],
        ],
        objects: [oldCoin(OLD, LST, null)],
      }),
    );
    expect(scriptOf(rebuild(request, holding(LST, [4000n, 3000n])))).toEqual([
      'merge(0x1, 0x2)',
      'split(0x1, 7000)',
      `${unstake}(0xff, #1)`,
      'transfer(#2, 0xaa)',
    ]);
  });
});
