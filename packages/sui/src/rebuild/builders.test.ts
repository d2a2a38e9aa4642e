import { SUI } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { coinObjectType, STAKED_SUI } from '../move-types.ts';
import { type Example, FRIEND, id, ONE, payment, transactionOf, USDC } from '../testing/example.ts';
import { again, holding, scriptOf } from '../testing/rebuilding.ts';
import { needsOf, rebuild } from './rebuild.ts';

const moves: Example['moves'] = [
  [-100n, USDC],
  [100n, USDC, FRIEND],
];
const sendUsdc = again(transactionOf({ ...payment(1n), moves }));
const sendSui = transactionOf(payment(ONE));

describe('rebuilding a transfer', () => {
  it('splits SUI from the gas coin, and needs only the balance', () => {
    expect(needsOf(again(sendSui))).toEqual({ balances: [SUI], objects: [], packages: [] });
    expect(scriptOf(rebuild(again(sendSui), holding(SUI, [5n * ONE])))).toEqual([
      `split(gas, ${ONE})`,
      'transfer(#0, 0xbb)',
    ]);
  });

  it('passes on the proceeds of the step before, and keeps gas back', () => {
    const request = again(sendSui, { coin: SUI, amount: 3n * ONE });
    expect(scriptOf(rebuild(request, holding(SUI, [5n * ONE])))[0]).toBe('split(gas, 3000000000)');
    expect(scriptOf(rebuild(request, holding(SUI, [3n * ONE])))[0]).toBe('split(gas, 2980000000)');
  });

  it('tops the gas coin up from the address balance', () => {
    expect(scriptOf(rebuild(again(sendSui), holding(SUI, [ONE / 2n], 600_000_000n))).slice(0, 3)).toEqual([
      'coin::redeem_funds(withdraw 600000000)',
      'merge(gas, #0)',
      `split(gas, ${ONE})`,
    ]);
  });

  it.each([
    ['one coin object', [5n, 500n], 0n, ['split(0x2, 100)', 'transfer(#0, 0xbb)']],
    [
      'as few objects as will do',
      [60n, 1n, 50n],
      0n,
      ['merge(0x1, 0x3)', 'split(0x1, 100)', 'transfer(#1, 0xbb)'],
    ],
    ['the address balance', [], 100n, ['coin::redeem_funds(withdraw 100)', 'transfer(#0, 0xbb)']],
    [
      'both',
      [70n],
      50n,
      ['coin::redeem_funds(withdraw 30)', 'merge(0x1, #0)', 'split(0x1, 100)', 'transfer(#2, 0xbb)'],
    ],
  ])('pays another coin from %s', (_, sizes, addressBalance, script) => {
    expect(needsOf(sendUsdc).objects).toEqual([coinObjectType(USDC)]);
    expect(scriptOf(rebuild(sendUsdc, holding(USDC, sizes, addressBalance)))).toEqual(script);
  });

  it("pays into the recipient's address balance if the owner did", () => {
    const does: Example['does'] = (tx) =>
      tx.moveCall({ target: '0x2::coin::send_funds', arguments: [tx.gas, tx.pure.address(FRIEND)] });
    const request = again(transactionOf({ does, moves }));
    expect(scriptOf(rebuild(request, holding(USDC, [], 100n)))).toEqual([
      'balance::redeem_funds(withdraw 100)',
      'balance::send_funds(#0, 0xbb)',
    ]);
    expect(scriptOf(rebuild(request, holding(USDC, [100n])))).toEqual([
      'split(0x1, 100)',
      'coin::send_funds(#0, 0xbb)',
    ]);
  });

  it('pays in full whenever the wallet can, and otherwise says that it cannot', async () => {
    await fc.assert(
      fc.property(
        fc.array(fc.bigInt(0n, 60n), { maxLength: 4 }),
        fc.bigInt(0n, 120n),
        (sizes, addressBalance) => {
          const rebuilt = rebuild(sendUsdc, holding(USDC, sizes, addressBalance));
          if (sizes.reduce((sum, size) => sum + size, addressBalance) >= 100n)
            expect(scriptOf(rebuilt).at(-2)).toMatch(/ 100\)$/);
          else
            expect(rebuilt).toEqual({
              outcome: 'would-fail',
              reason: expect.stringMatching(/^Insufficient balance: it needs 0.0001 USDC/),
            });
        },
      ),
    );
  });

  it("refuses another wallet's precedent", () => {
    expect(rebuild({ ...sendUsdc, wallet: FRIEND }, holding(USDC, [ONE]))).toMatchObject({
      outcome: 'owner-must-sign',
    });
  });
});

describe('rebuilding native staking', () => {
  it('stakes with the same validator', () => {
    const does: Example['does'] = (tx) =>
      tx.moveCall({ target: '0x3::sui_system::request_add_stake', arguments: [tx.pure.address(id('7'))] });
    const request = again(transactionOf({ does, moves: [[-ONE, SUI]] }));
    expect(scriptOf(rebuild(request, holding(SUI, [5n * ONE])))).toEqual([
      `split(gas, ${ONE})`,
      'sui_system::request_add_stake(0x5, #0, 0x77)',
    ]);
  });

  it("withdraws the stake in the same validator's pool that is nearest in size", () => {
    const events = [
      {
        type: '0x3::validator::UnstakingRequestEvent',
        json: { pool_id: id('8'), validator_address: id('7') },
      },
    ];
    const request = again(
      transactionOf({ does: ['0x3::sui_system::request_withdraw_stake'], moves: [[10n * ONE, SUI]], events }),
    );
    const stakes = [
      { id: '0x1', json: { pool_id: id('9'), principal: `${10n * ONE}` } },
      { id: '0x2', json: { pool_id: id('8'), principal: `${90n * ONE}` } },
      { id: '0x3', json: { pool_id: id('8'), principal: `${12n * ONE}` } },
    ];
    const having = (list: typeof stakes) =>
      rebuild(request, { ...holding(SUI, []), objects: new Map([[STAKED_SUI, list]]) });
    expect(scriptOf(having(stakes))).toEqual(['sui_system::request_withdraw_stake(0x5, 0x3)']);
    expect(having(stakes.slice(0, 1))).toMatchObject({ outcome: 'would-fail' });
  });
});
