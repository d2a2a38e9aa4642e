import { CATEGORIES, InputError } from '@shadowright/core';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSequence } from './sequence.ts';

const T = 1_700_000_000_000;
const send = { t: T, category: 'transfer', target: 'bob', coin: 'SUI', amount: 2 };

test('a sequence keeps its order, and every field of its actions', async () => {
  const action = fc.record({
    category: fc.constantFrom(...CATEGORIES),
    target: fc.string(),
    coin: fc.option(fc.string()),
    amount: fc.option(fc.nat()),
  });
  await fc.assert(
    fc.property(fc.array(action), (actions) => {
      const { steps } = readSequence({
        wallet: 'w',
        actions: actions.map((each, n) => ({ ...each, t: T + n })),
      });
      expect(steps).toMatchObject(actions.map(({ amount, ...action }, n) => ({ at: T + n, action, amount })));
    }),
  );
});

test('any other JSON is refused as bad input', async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), (json) => {
      expect(() => readSequence({ wallet: 'w', actions: [json] })).toThrow(InputError);
    }),
  );
});

test.each([
  ['an unknown category', [send, { ...send, category: 'gift' }], /actions\.1\.category/],
  ['a date as text', [{ ...send, t: '2024-01-01' }], /actions\.0\.t: expected Unix time in milliseconds/],
  ['times in seconds', [{ ...send, t: T / 1000 }], /looks like seconds/],
  ['times in microseconds', [{ ...send, t: T * 1000 }], /looks like microseconds/],
  ['the newest first', [{ ...send, t: T + 1 }, send], /oldest first/],
])('%s is refused by name', (_, actions, message) => {
  expect(() => readSequence({ wallet: 'w', actions })).toThrow(message);
});
