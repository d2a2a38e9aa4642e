import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inCoins, readAmount } from './amount.ts';

test('an amount that is shown and not touched reads back as the same base units', async () => {
  await fc.assert(
    fc.property(
      fc.bigInt({ min: 0n, max: 2n ** 64n - 1n }),
      fc.integer({ min: 0, max: 18 }),
      (units, decimals) => {
        expect(readAmount(inCoins(`${units}`, decimals), decimals)).toEqual({ value: `${units}` });
      },
    ),
  );
});

test.each([
  [' 600 ', '600000000'],
  ['0,5', '500000'],
  ['0,125', '125000'],
  ['.25', '250000'],
  ['12.', '12000000'],
])('"%s" is %s base units', (typed, value) => {
  expect(readAmount(typed, 6)).toEqual({ value });
});

test.each(['1,200', '1,200.5', '1 200', '-5', '1e3', '', '.', '0.0000001', '5 SUI'])(
  '"%s" is not guessed at',
  (typed) => {
    expect(readAmount(typed, 6).fault).toBeDefined();
  },
);
