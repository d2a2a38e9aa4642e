import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NumberedDecisions } from './decisions.ts';
import { ME, payment, transactionOf } from './testing/example.ts';

const history = [1n, 2n, 3n, 4n, 5n].map((amount) => transactionOf(payment(amount), Number(amount)));

function decisionsOf(transactions: typeof history) {
  const numbered = new NumberedDecisions();
  for (const transaction of transactions) numbered.add(transaction);
  return numbered.byWallet().get(ME) ?? [];
}

describe('a numbered of decisions', () => {
  it('numbers them in chain order, whatever the order and repeats of the input', async () => {
    const jumbled = fc.shuffledSubarray([...history, ...history, transactionOf(payment(9n, ME), 2)], {
      minLength: 11,
    });
    const expected = history.map(({ digest }, index) => ({
      digest,
      seq: index + 1,
      previousDigest: history[index - 1]?.digest ?? null,
    }));
    await fc.assert(
      fc.property(jumbled, (transactions) => void expect(decisionsOf(transactions)).toMatchObject(expected)),
    );
  });

  it('keeps the given order inside a checkpoint', () => {
    const together = history.toReversed().map((transaction) => ({ ...transaction, checkpoint: 1 }));
    expect(decisionsOf(together).map(({ amount }) => amount)).toEqual([5n, 4n, 3n, 2n, 1n]);
  });
});
