import { expect, it, vi } from 'vitest';
import { AwaitedSeals } from './awaited-seals.ts';

const sealOf = (seq) => ({ wallet: 'w', seq });

it('looks up only the first of a run of decisions, and hands each its seal as that comes', async () => {
  const awaited = new AwaitedSeals();
  const lookUp = vi.fn(async () => undefined);
  const waits = [1, 2, 3].map((seq) => awaited.get('w', seq, lookUp));
  expect([1, 2, 3, 4].map((seq) => awaited.give(sealOf(seq)))).toEqual([true, true, true, false]);
  expect(await Promise.all(waits)).toEqual([1, 2, 3].map(sealOf));
  expect(lookUp).toHaveBeenCalledTimes(1);
  expect(awaited.give(sealOf(1))).toBe(false);
});

it('finds a seal that was delivered elsewhere while its decision waited', async () => {
  const awaited = new AwaitedSeals();
  const stored = new Map();
  const waits = [1, 2].map((seq) => awaited.get('w', seq, async () => stored.get(seq)));
  stored.set(2, sealOf(2));
  expect(await Promise.all(waits)).toEqual([undefined, sealOf(2)]);
});
