import { hash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { compress, decompress } from './compression.ts';
import { DICTIONARY } from './compression-dictionary.ts';

const WALLET = `0x${'ab12'.repeat(16)}`;

it('gives back any JSON, under any key', () => {
  fc.assert(
    fc.property(
      fc.json(),
      fc.oneof(fc.string({ unit: 'binary' }), fc.constant(`${WALLET}.1`)),
      (value, key) => {
        const json = JSON.stringify({ key, value, filler: key.padEnd(200, WALLET) });
        const stored = compress(json, key);
        compress(json, WALLET);
        expect(decompress(stored, key)).toBe(json);
      },
    ),
  );
});

it('reads the next text as it was, however the one before was damaged', () => {
  const json = JSON.stringify({ wallet: WALLET, list: Array.from({ length: 50 }, (_, index) => index ** 3) });
  const stored = compress(json, WALLET);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: stored.length }), fc.uint8Array(), (kept, rest) => {
      try {
        decompress(Buffer.concat([stored.subarray(0, kept), rest]), WALLET);
      } catch (error) {
        expect(error.message).toBe('Compressed text is damaged.');
      }
      expect(decompress(stored, WALLET)).toBe(json);
    }),
    { numRuns: 500 },
  );
});

it('still reads what it stored, which needs the dictionary to stay as it is', () => {
  expect(hash('sha256', DICTIONARY)).toBe('8d572114d0f6de6c68662022fd104ce1e0d3a0012d31987c894700c28a7b160d');
  expect(
    JSON.parse(decompress(Buffer.from('AiDRxQAAEAB9BvwRWFOlha3OUI0U0Ft8pAg4VPkC', 'base64'), `${WALLET}.7`)),
  ).toEqual({
    wallet: WALLET,
    target: '0x2aa6c5d56376c371f88a6cc42e852824994993cb9bab8d3e6450cbe3cb32b94e',
    coin: '0xdeeb7a4662eec9f2f3def03fb937a663dddaa2e215b8078a284d026b7946c270::deep::DEEP',
    reason: 'sends coins to 0x',
  });
});

it('still reads text that was stored deflated', () => {
  const stored = Buffer.from('AUMZEElMMjSiBCN3ZPENkFBbSqkWAA==', 'base64');
  expect(JSON.parse(decompress(stored, WALLET))).toEqual({
    wallet: WALLET,
    reason: 'After the same two actions '.repeat(4),
  });
});
