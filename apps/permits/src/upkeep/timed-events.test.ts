import { readNumbered } from '@shadowright/bus';
import { DAY } from '@shadowright/core';
import { permitEvents, progress } from '@shadowright/shared';
import { expect, it } from 'vitest';
import { STAKE, startPermits, WALLET } from '../../../../tests/support/permits.ts';

it('announces no lapse and no missed round while later decisions wait to be judged', async () => {
  const { bus, teach, ledger } = await startPermits();
  const weeks = Array.from({ length: 20 }, (_, week) => ({
    action: STAKE,
    predicted: STAKE,
    at: Date.now() - (20 - week) * 7 * DAY + DAY,
  }));
  const note = { wallet: WALLET, phase: 'live', decisions: 20, share: 1, historyFloor: null, problem: null };
  await bus.put(progress, WALLET, note);
  await teach(weeks.slice(0, 14));

  // Upkeep takes wallets in turn, so it has been to the first once a later one has lapsed.
  const other = `0x${'1'.repeat(64)}`;
  const eventsOf = (wallet) =>
    Array.fromAsync(readNumbered(bus, permitEvents, wallet), ({ type }) => type.split('.').at(-1));
  await expect.poll(ledger).toContain('licensed stake');
  await teach(weeks.slice(0, 14), { wallet: other });
  await expect.poll(() => eventsOf(other)).toEqual(expect.arrayContaining(['lapsed', 'chore-revoked']));

  const events = await eventsOf(WALLET);
  expect(events).toContain('chore-licensed');
  expect(events.filter((name) => /laps|revoked|stopped/.test(name))).toEqual([]);
});
