import { newWalletState } from '@shadowright/core';
import { expect, it, vi } from 'vitest';
import { summarise } from '../wallets/summary.ts';
import { WalletIndex } from '../wallets/wallet-index.ts';
import { Schedule } from './schedule.ts';

function scheduleOf(share) {
  const index = new WalletIndex();
  const change = (wallet, version = 0) =>
    index.setSummary(wallet, { ...summarise(wallet, newWalletState()), version });
  change('a');
  const schedule = new Schedule(index, share);
  const dueAt = (now) => schedule.advanceTo(now).then(() => [...schedule.take()]);
  return { index, schedule, change, dueAt };
}

it('has a wallet visited when it changes and when its time comes, and never twice at once', async () => {
  const { index, schedule, change, dueAt } = scheduleOf({ has: () => true, version: 0 });
  expect(await dueAt(0)).toEqual(['a']);
  change('a', 1);
  expect(await dueAt(0)).toEqual([]);
  schedule.finish('a', Number.POSITIVE_INFINITY);
  expect(await dueAt(0)).toEqual(['a']);

  schedule.finish('a', 100);
  expect(await dueAt(99)).toEqual([]);
  index.setProgress('a', { wallet: 'a', phase: 'backfilling' });
  expect(await dueAt(100)).toEqual([]);
  index.setProgress('a', { wallet: 'a', phase: 'live' });
  expect(await dueAt(100)).toEqual(['a']);
  schedule.finish('a', 200);
  expect(await dueAt(200)).toEqual(['a']);

  schedule.finish('a', 300);
  change('b');
  expect(await dueAt(50)).toEqual(['b']);
});

it("visits only this replica's wallets, and at once those that fall to it", async () => {
  let mine = ['a', 'b'];
  const share = { has: (wallet) => mine.includes(wallet), version: 0 };
  const { schedule, change, dueAt } = scheduleOf(share);
  for (const wallet of ['b', 'c']) change(wallet);
  expect((await dueAt(0)).sort()).toEqual(['a', 'b']);
  for (const wallet of mine) schedule.finish(wallet, 100);

  [mine, share.version] = [['b', 'c'], 1];
  expect(await dueAt(1)).toEqual(['c']);
  expect(await dueAt(100)).toEqual(['b']);
});

it('leaves a wallet that was due here to the replica that has just taken it over', async () => {
  const share = { has: () => true, version: 0 };
  const { schedule } = scheduleOf(share);
  await schedule.advanceTo(0);
  [share.has, share.version] = [() => false, 1];
  expect([...schedule.take()]).toEqual([]);
});

it('does not go through the wallets that have nothing to visit when it takes one', async () => {
  const { index, schedule } = scheduleOf({ has: () => true, version: 0 });
  for (const wallet of ['b', 'c', 'd']) index.setWatch(wallet, { wallet, name: null });
  await schedule.advanceTo(0);
  const get = vi.spyOn(index, 'get');
  expect([...schedule.take()]).toEqual(['a']);
  expect(get.mock.calls.length).toBeLessThanOrEqual(1);
});
