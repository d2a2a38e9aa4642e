import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { isSuiName, parseAddress, toAddress } from './address.ts';

it('reads every spelling of an address as the same one', async () => {
  await fc.assert(
    fc.property(fc.bigInt(0n, 2n ** 256n - 1n), (number) => {
      const short = number.toString(16);
      const full = short.padStart(64, '0');
      const spellings = [`0x${full}`, `0x${short}`, full, ` 0X${full.toUpperCase()}\r\n`];
      expect(new Set(spellings.map(parseAddress))).toEqual(new Set([`0x${full}`]));
    }),
  );
});

it('gives a stored address or nothing, for any text', async () => {
  await fc.assert(
    fc.property(fc.string(), (text) => /^(0x[0-9a-f]{64}|undefined)$/.test(`${toAddress(text)}`)),
  );
});

it('names the cause of a slip', () => {
  expect(() => parseAddress(`0x${'a'.repeat(63)}O`)).toThrow('"O" is not a hex digit');
  expect(() => parseAddress(`0x${'a'.repeat(65)}`)).toThrow('it has 65 hex digits');
  expect(() => parseAddress('0x1\u001b[2J')).toThrow('"0x1\ufffd[2J"');
});

it('knows a SuiNS name by its shape', () => {
  expect(['shop.sui', 'Pay.Shop.SUI', '@shop', 'pay@shop'].map(isSuiName)).toEqual([true, true, true, true]);
  expect(['.sui', 'wallets.jsonl', '0x2', '../a.sui'].map(isSuiName)).toEqual([false, false, false, false]);
});
