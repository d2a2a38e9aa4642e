import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRoute, WALLET_TABS, walletLink } from './route.ts';

const address = fc.stringMatching(/^0x[0-9a-f]{64}$/);

test('a link to a wallet leads back to its tab and filter', async () => {
  await fc.assert(
    fc.property(
      address,
      fc.constantFrom(...WALLET_TABS),
      fc.string({ minLength: 1 }),
      (wallet, tab, category) => {
        const route = parseRoute(walletLink(wallet, tab, { category }));
        expect(route).toMatchObject({ page: 'wallet', address: wallet, tab });
        expect(route.query.get('category')).toBe(category);
      },
    ),
  );
});

test('nothing but an address reaches an API path', async () => {
  await fc.assert(
    fc.property(fc.constantFrom('#/wallets/', '#/wallets/0x2', '#'), fc.string(), (start, rest) => {
      const route = parseRoute(start + rest);
      if (route.page === 'wallet') expect(route.address).toMatch(/^0x[0-9a-f]{64}$/);
    }),
  );
});

test.each([
  ['', 'wallets'],
  ['#/', 'wallets'],
  ['#/scout/', 'scout'],
  ['#/credits', 'credits'],
  [`#/wallets/0X${'2A'.repeat(32)}`, 'wallet'],
  [`#/wallets/0x${'2'.repeat(63)}`, 'unknown'],
  ['#/wallets/../status', 'unknown'],
  ['#/wallets/0x2/elsewhere', 'unknown'],
])('"%s" is the %s page', (hash, page) => {
  expect(parseRoute(hash).page).toBe(page);
});
