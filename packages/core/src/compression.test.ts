import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compress, decompress } from './compression.ts';
import { DICTIONARY } from './compression-dictionary.ts';
import { sha256 } from './json.ts';

const WALLET = `0x${'ab12'.repeat(16)}`;

it('gives back any JSON, under any key', () => {
  fc.assert(
    fc.property(fc.json(), fc.string({ unit: 'binary', maxLength: 100 }), (value, key) => {
      const json = JSON.stringify({ key, value, filler: key.padEnd(200, WALLET) });
      const stored = compress(json, key);
      compress(json, WALLET);
      expect(decompress(stored, key)).toBe(json);
    }),
  );
});

it('still reads what it stored, which needs the dictionary to stay as it is', () => {
  expect(sha256(DICTIONARY)).toBe('b71c5839a73cbdbd4cdd45a66088ef66c0c895ffbae728fa866989a8e8e6bc82');
  expect(
    JSON.parse(decompress(Buffer.from('AUMZEKF0CQlqN4PS5STIfXJqDpni727XAgA=', 'base64'), `${WALLET}.7`)),
  ).toEqual({
    wallet: WALLET,
    target: '0x2aa6c5d56376c371f88a6cc42e852824994993cb9bab8d3e6450cbe3cb32b94e',
    coin: '0xdeeb7a4662eec9f2f3def03fb937a663dddaa2e215b8078a284d026b7946c270::deep::DEEP',
    reason: 'sends coins to 0x',
  });
});
