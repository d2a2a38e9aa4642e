import { newWalletState } from '@shadowright/core';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Schedule } from '../upkeep/schedule.ts';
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
      expect([...index.values()]).toHaveLength(latest.length);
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

it('has a wallet visited when it changes and when its time comes, and never twice at once', () => {
  const index = new WalletIndex();
  index.setSummary('a', summaryOf('a'));
  const schedule = new Schedule(index, { has: () => true, version: 0 });
  const dueAt = (now) => {
    schedule.advanceTo(now);
    return Array.from(schedule.take(), ({ wallet }) => wallet);
  };
  expect(dueAt(0)).toEqual(['a']);
  index.setSummary('a', summaryOf('a', { version: 1 }));
  expect(dueAt(0)).toEqual([]);
  schedule.finish(index.get('a'), Number.POSITIVE_INFINITY);
  expect(dueAt(0)).toEqual(['a']);

  schedule.finish(index.get('a'), 100);
  expect(dueAt(99)).toEqual([]);
  index.setProgress('a', { wallet: 'a', phase: 'backfilling' });
  expect(dueAt(100)).toEqual([]);
  index.setProgress('a', { wallet: 'a', phase: 'live' });
  expect(dueAt(100)).toEqual(['a']);
  schedule.finish(index.get('a'), 200);
  expect(dueAt(200)).toEqual(['a']);
});

it("visits only this replica's wallets, and at once those that fall to it", () => {
  const index = new WalletIndex();
  let mine = ['a', 'b'];
  const share = { has: (wallet) => mine.includes(wallet), version: 0 };
  const schedule = new Schedule(index, share);
  const visitAt = (now) => {
    schedule.advanceTo(now);
    return Array.from(schedule.take(), (entry) => {
      schedule.finish(entry, now + 100);
      return entry.wallet;
    });
  };
  for (const wallet of ['a', 'b', 'c']) index.setSummary(wallet, summaryOf(wallet));
  expect(visitAt(0)).toEqual(['a', 'b']);
  [mine, share.version] = [['b', 'c'], 1];
  expect(visitAt(1)).toEqual(['c']);
  expect(visitAt(101)).toEqual(['b', 'c']);
});
