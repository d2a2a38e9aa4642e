import { describe, expect, it } from 'vitest';
import { IncompleteAnswerError } from '../read/incomplete-answer.ts';
import { readTransaction } from '../read/transaction.ts';
import { activityOf, FRIEND, lineOf, ONE, POOL, payment, STRANGER, USDC } from '../testing/example.ts';
import { noRealData, realRows } from '../testing/real-data.ts';
import { classify } from './classify.ts';

describe('balance changes that are not indexed yet', () => {
  const gasless = {
    does: (tx) =>
      tx.moveCall({ target: '0x2::balance::send_funds', arguments: [tx.gas, tx.pure.address(FRIEND)] }),
    fee: 0n,
  };
  it.each([
    ['gas was paid', payment(ONE)],
    ['funds were sent', gasless],
  ])('are refused where %s', (cause, example) => {
    const json = JSON.parse(lineOf(example));
    json.effects.balanceChangesJson = [];
    expect(() => readTransaction(json)).toThrow(`${cause}, yet no balance changed`);
  });
});

describe("a spend from someone else's allowance", () => {
  it('is spent by the sender, so that caps apply to it', () => {
    const does = (tx) => {
      const withdrawal = tx.withdrawal({
        amount: ONE,
        type: USDC,
        from: 'allowance',
        allowance: POOL,
        funder: STRANGER,
      });
      tx.moveCall({ target: '0x2::allowance::balance_spend', arguments: [withdrawal] });
    };
    const moves = [
      [-ONE, USDC, STRANGER],
      [ONE, USDC, FRIEND],
    ];
    const { action, footprint } = activityOf({ does, moves });
    expect(footprint.spent).toEqual([{ coin: USDC, amount: ONE }]);
    expect(action).toMatchObject({ category: 'transfer', target: FRIEND, coin: USDC });
  });
});

describe.skipIf(noRealData)('real inputs', () => {
  const outcomeOf = (node) => {
    try {
      return classify(readTransaction(node));
    } catch (error) {
      if (error instanceof IncompleteAnswerError) return 'refused';
      throw error;
    }
  };

  it('that were misread are read rightly, or refused where a part is missing', () => {
    for (const { name, right, transaction } of realRows('misread/cases')) {
      const outcome = outcomeOf(transaction);
      if (right.refused ?? right.orRefused) expect(outcome, name).toBe('refused');
      else
        expect({ ...outcome.activity.action, amount: `${outcome.activity.amount}` }, name).toMatchObject(
          right,
        );
    }
  });

  it.each([
    [
      'object types',
      ({ effectsJson }) => effectsJson.changedObjects.map((change) => delete change.objectType),
    ],
    ['balance changes', (effects) => Object.assign(effects, { balanceChangesJson: [] })],
  ])('never change in silence without their %s', (_, strip) => {
    for (const node of realRows('transactions')) {
      const whole = outcomeOf(node);
      strip(node.effects);
      expect([whole, 'refused'], node.digest).toContainEqual(outcomeOf(node));
    }
  });
});
