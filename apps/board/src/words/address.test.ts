import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { doubtAbout, runsAgainst } from './address.ts';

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
