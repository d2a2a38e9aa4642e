import { SUI } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NumberedDecisions } from '../decisions.ts';
import { coinObjectType } from '../move-types.ts';
import { knownCoin } from '../protocols/coins.ts';
import { readTransaction } from '../read/transaction.ts';
import {
  APP,
  activityOf,
  type Example,
  FRIEND,
  GAS_COIN,
  id,
  lineOf,
  ME,
  ONE,
  payment,
  STRANGER,
  transactionOf,
  USDC,
} from '../testing/example.ts';
import { classify } from './classify.ts';

const gasless: Example = {
  does: (tx) => {
    const typeArguments = [USDC];
    const withdrawal = tx.withdrawal({ amount: 5_000_000n, type: USDC });
    const funds = tx.moveCall({
      target: '0x2::balance::redeem_funds',
      typeArguments,
      arguments: [withdrawal],
    });
    tx.moveCall({
      target: '0x2::balance::send_funds',
      typeArguments,
      arguments: [funds, tx.pure.address(FRIEND)],
    });
  },
  moves: [
    [-5_000_000n, USDC],
    [5_000_000n, USDC, FRIEND],
  ],
  fee: 0n,
};

describe('where other wallets misread Sui', () => {
  it('a send to oneself is housekeeping, and its gas is no amount', () => {
    expect(classify(transactionOf(payment(ONE, ME)))).toEqual({
      skip: 'only merges, splits or sends to the sender',
    });
  });

  it('whoever pays the fee, and however large the rebate, the amount is what was sent', async () => {
    const fees = fc.bigInt(-ONE, 10_000_000n);
    await fc.assert(
      fc.property(
        fc.bigInt(1n, 2n ** 64n - 1n),
        fees,
        fc.constantFrom(ME, FRIEND, STRANGER),
        (amount, fee, gasOwner) => {
          const { spent, received, paid } = activityOf({ ...payment(amount), fee, gasOwner }).footprint;
          const sent = { coin: SUI, amount };
          expect({ spent, received, paid }).toEqual({
            spent: [sent],
            received: [],
            paid: [{ ...sent, to: FRIEND }],
          });
        },
      ),
    );
  });

  it('a rebate is no income', () => {
    expect(activityOf({ does: [`${APP}::profile::tidy`], fee: -ONE })).toMatchObject({
      action: { category: 'other' },
      amount: null,
    });
  });

  it('when the gas coin itself is sent, its earlier owner paid the fee', () => {
    const activity = activityOf({
      ...payment(ONE),
      does: (tx) => tx.transferObjects([tx.gas], FRIEND),
      objects: [{ id: GAS_COIN, type: coinObjectType(SUI), from: ME, to: FRIEND }],
    });
    expect(activity).toMatchObject({
      amount: ONE,
      footprint: { paid: [{ to: FRIEND, amount: ONE }], objectsOut: [] },
    });
  });

  it('only an explicit success counts', () => {
    const json = JSON.parse(lineOf(payment(ONE)));
    const withStatus = (status: unknown) =>
      readTransaction({ ...json, effects: { ...json.effects, status } });
    expect(classify(withStatus('FAILURE'))).toEqual({ skip: 'failed: no cause was given' });
    for (const status of [undefined, null, 'PENDING'])
      expect(() => withStatus(status)).toThrow('effects.status');
  });

  it('two spellings of a coin type are one coin', () => {
    const short = activityOf({
      ...payment(ONE),
      moves: [
        [-ONE, '0x2::sui::SUI'],
        [ONE, SUI.slice(2), FRIEND],
      ],
    });
    expect(short).toEqual(activityOf(payment(ONE)));
    const pair = (type: string) =>
      activityOf({ does: [`${APP}::farm::claim`], moves: [[ONE, type]] }).action.coin;
    expect(pair('0xA::lp::LP<0x2::sui::SUI, vector<0x2::sui::SUI>>')).toBe(
      `0x${'a'.padStart(64, '0')}::lp::LP<${SUI},vector<${SUI}>>`,
    );
  });

  it('an address keeps all 64 digits, leading zeros too', () => {
    const { target } = activityOf(payment(ONE, '0x00F0')).action;
    expect(target).toBe(`0x${'f0'.padStart(64, '0')}`);
  });

  it('funds that go from address balance to address balance are a transfer, with no object and no gas coin', () => {
    const json = JSON.parse(lineOf(gasless));
    json.transactionJson.gasPayment = { owner: ME, price: '0', budget: '0' };
    expect(classify(readTransaction(json))).toMatchObject({
      activity: {
        action: { category: 'transfer', target: FRIEND, coin: USDC },
        amount: 5_000_000n,
        footprint: { calls: [] },
      },
    });
  });

  it('change that send_funds returns to the sender is no transfer', () => {
    expect(classify(transactionOf({ ...gasless, moves: [] }))).toHaveProperty('skip');
  });

  it.each(['IMMUTABLE', 'SHARED', 'OBJECT', 'SOMETHING_NEW'])(
    'an object with an owner of kind %s is read',
    (kind) => {
      const objects = [{ id: id('1'), type: `${APP}::note::Note`, from: null, to: kind }];
      expect(activityOf({ ...payment(ONE), objects })).toEqual(activityOf(payment(ONE)));
    },
  );

  it("a poisoner's payment to the wallet is no decision of the wallet", () => {
    const numbered = new NumberedDecisions();
    numbered.add({
      ...transactionOf({
        ...payment(1n, ME),
        moves: [
          [1n, SUI],
          [-1n, SUI, STRANGER],
        ],
        gasOwner: STRANGER,
      }),
      sender: STRANGER,
    });
    expect([...numbered.byWallet().keys()]).toEqual([STRANGER]);
  });

  it('a look-alike address and a copied symbol make other actions', () => {
    const lookAlike = `${FRIEND.slice(0, 30)}0${FRIEND.slice(31)}`;
    const copy = `${APP}::usdc::USDC`;
    const { action } = activityOf({
      ...gasless,
      moves: [
        [-ONE, copy],
        [ONE, copy, lookAlike],
      ],
    });
    expect(action).toMatchObject({ target: lookAlike, coin: copy });
    expect([knownCoin(USDC)?.symbol, knownCoin(copy)]).toEqual(['USDC', undefined]);
  });
});
