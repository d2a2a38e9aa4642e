import { newWalletState } from '@shadowright/core';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { summarise } from './summary.ts';
import { TOTALS } from './totals.ts';
import { WalletIndex } from './wallet-index.ts';

const summaryOf = (wallet, changes = {}) => ({ ...summarise(wallet, newWalletState()), ...changes });

it('has the totals of the latest summaries, whatever was replaced or removed on the way', () => {
  const change = fc.tuple(
    fc.constantFrom('a', 'b', 'c'),
    fc.option(fc.record({ hits: fc.nat(), paused: fc.boolean() })),
  );
  fc.assert(
    fc.property(fc.array(change), (changes) => {
      const index = new WalletIndex();
      for (const [wallet, fields] of changes)
        index.setSummary(wallet, fields ? summaryOf(wallet, fields) : undefined);
      const latest = [...new Map(changes)].flatMap(([wallet, fields]) =>
        fields ? [summaryOf(wallet, fields)] : [],
      );
      for (const series of TOTALS.flatMap(([, , all]) => all)) {
        expect(index.totals.of(series)).toBe(latest.reduce((sum, summary) => sum + series[1](summary), 0));
      }
      expect([...index.wallets()]).toHaveLength(latest.length);
    }),
    { numRuns: 30 },
  );
});

it('tells of a summary that an older one has covered, once', () => {
  const [index, stale] = [new WalletIndex(), []];
  index.on('stale', (wallet) => stale.push(wallet));
  for (const version of [1, 5, 3, 3, 5]) index.setSummary('a', summaryOf('a', { version }));
  expect(stale).toEqual(['a']);
});

it('lists watched wallets by their latest activity, a page at a time, and finds them by address or label', () => {
  const index = new WalletIndex();
  for (const [wallet, name] of [
    ['0xa1', null],
    ['0xb2', 'Shop.sui'],
    ['0xc3', null],
    ['0xd4', '100% Épargne'],
  ])
    index.setWatch(wallet, { wallet, name });
  for (const [wallet, lastActivityAt] of [
    ['0xa1', 5],
    ['0xb2', 9],
    ['0xd4', 7],
    ['0xe5', 8],
  ])
    index.setSummary(wallet, summaryOf(wallet, { lastActivityAt }));
  const search = (query) => index.search({ text: '', also: [], only: null, offset: 0, limit: 10, ...query });

  expect(search().wallets).toEqual(['0xc3', '0xb2', '0xd4', '0xa1']);
  expect(search({ offset: 1, limit: 2 })).toEqual({ wallets: ['0xb2', '0xd4'], total: 4 });
  expect(['shop', 'xa', '%', 'épargne', 'e5'].map((text) => search({ text }).wallets)).toEqual([
    ['0xb2'],
    ['0xa1'],
    ['0xd4'],
    ['0xd4'],
    [],
  ]);
  expect(search({ text: 'rent', also: ['0xc3', '0xa1'], only: '0xa1' })).toEqual({
    wallets: ['0xa1'],
    total: 1,
  });
});
