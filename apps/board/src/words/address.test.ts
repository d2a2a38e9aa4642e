import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { doubtAbout, looksLike, runsAgainst } from './address.ts';

const address = fc.stringMatching(/^0x[0-9a-f]{64}$/);

test('an address with any digit missing raises a question, and a whole one does not', async () => {
  await fc.assert(
    fc.property(address, fc.integer({ min: 2, max: 65 }), (whole, at) => {
      expect(doubtAbout(` ${whole.toUpperCase()} `)).toBeUndefined();
      expect(doubtAbout(whole.slice(0, at) + whole.slice(at + 1))).toContain('63 of');
    }),
  );
});

test('an Ethereum address is named as one, and a name is left to the API', () => {
  expect(doubtAbout(`0x${'aB'.repeat(20)}`)).toContain('Ethereum');
  expect(doubtAbout('alice.sui')).toBeUndefined();
});

test('the runs spell the address, and mark exactly the digits that differ', async () => {
  await fc.assert(
    fc.property(address, address, (shown, usual) => {
      const runs = runsAgainst(shown, usual);
      expect(runs.map(({ text }) => text).join('')).toBe(shown);
      expect(runs.flatMap(({ text, differs }) => [...text].map(() => differs))).toEqual(
        [...shown].map((digit, at) => digit !== usual[at]),
      );
    }),
  );
});

test('an address looks like another by either end, and a coin by its name', () => {
  const usual = `0x11f4${'a'.repeat(56)}f493`;
  const others = [`0x11f${'0'.repeat(61)}`, `0x${'0'.repeat(61)}493`, `0x0000${'a'.repeat(56)}0000`];
  expect(others.map((other) => looksLike(other, usual))).toEqual([true, true, false]);
  expect(['0x1::usdc::USDC', '0x2::sui::SUI'].map((coin) => looksLike(coin, '0x9::coin::USDC'))).toEqual([
    true,
    false,
  ]);
});
