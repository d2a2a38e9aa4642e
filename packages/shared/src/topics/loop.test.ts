import { compress, decompress, readMemory } from '@shadowright/core';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { lessons } from './loop.ts';

const WALLET = addressOf('owner');
const [{ text }] = memoriesOf(WALLET, [{ action: anAction('transfer') }]);

it('stores a memory exactly, whatever prose it was imported with', () => {
  const start = fc.constantFrom('', 'Context: ', 'Context: \0', '{"v":1,"text":"', '\u0001', '\u0002');
  fc.assert(
    fc.property(start, fc.string({ unit: 'binary' }), (first, prose) => {
      const memory = readMemory(first + prose + text);
      expect(lessons.decode(decompress(compress(lessons.encode(memory), WALLET), WALLET))).toEqual(memory);
    }),
  );
});
