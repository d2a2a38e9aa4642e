import { addressOf } from '@shadowright/core/testing';
import { expect, it } from 'vitest';
import { HoldingsTable } from './holdings-table.ts';

it('gives back the holdings of more wallets than it keeps in memory, as they were', () => {
  const table = new HoldingsTable();
  const wallets = Array.from({ length: 3000 }, (_, index) => addressOf(`wallet ${index}`));
  const item = { wallet: wallets[1], kind: 'lesson', from: 3, to: 3 };
  const statuses = wallets.map((wallet, index) => {
    const holdings = table.add(wallet);
    holdings.noteLesson(3, 50 + index);
    holdings.add([
      { id: `${index}`, blobId: 'blob', from: 1, to: 2, storedAt: index, expiresAt: index + 600 },
    ]);
    if (index === 1) holdings.underWay.add(item);
    return holdings.status(0);
  });

  expect(table.totals()).toEqual({ stored: 6000, pending: 3000, pendingSince: 50, expiresAt: 600 });
  expect(table.wallets().sort()).toEqual(wallets.toSorted());
  expect(table.wallets({ time: 'dueAt', now: 402 }).sort()).toEqual(wallets.slice(0, 3).sort());
  expect(wallets.map((wallet) => table.find(wallet).status(0))).toEqual(statuses);
  expect([...table.find(wallets[0]).unsavedSegments]).toEqual([0]);
  expect(table.find(wallets[1]).underWay.has(item)).toBe(true);

  table.delete(wallets[5]);
  expect([table.find(wallets[5]), table.totals().stored]).toEqual([undefined, 5998]);
});
