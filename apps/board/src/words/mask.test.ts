import { shortId } from '@shadowright/core';
import { addressOf, digestOf } from '@shadowright/core/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mask } from './mask.ts';

test('a masked sentence is the same whichever address, name or digest it held', async () => {
  const spellings = [
    addressOf,
    digestOf,
    (seed) => shortId(addressOf(seed)),
    (seed) => addressOf(seed).slice(2),
    (seed) => `${addressOf(seed).toUpperCase()}::coin::COIN`,
    (seed) => `pay.${addressOf(seed).slice(2, 9)}.sui`,
    (seed) => `@${addressOf(seed).slice(2, 9)}`,
  ];
  const sentences = fc.constantFrom(['send SUI to ', '.'], ['("', '")'], ['', ', twice']);
  await fc.assert(
    fc.property(
      fc.constantFrom(...spellings),
      sentences,
      fc.string(),
      fc.string(),
      (spell, [before, after], a, b) => {
        expect(mask(before + spell(a) + after)).toBe(mask(before + spell(b) + after));
      },
    ),
  );
});

test('a mistyped address is hidden as well', () => {
  expect(mask('"x12 34ab" is not a Sui address, nor is 0x12g4abcd.')).toBe(
    '"••••••" is not a Sui address, nor is 0x••••••.',
  );
});

test('the words around an address stay', () => {
  expect(mask('Send 1,200.5 SUI to 0x1234…abcd, or to alice.sui.')).toBe(
    'Send 1,200.5 SUI to 0x••••••, or to ••••••.',
  );
});
