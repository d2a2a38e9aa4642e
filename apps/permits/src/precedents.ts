import { type Bus, keyOf } from '@shadowright/bus';
import type { Activity, CoinAmount, Memory } from '@shadowright/core';
import { lessons } from '@shadowright/shared';
import type { Habit } from './habit.ts';

/** One of the owner's own transactions of an action. */
export interface Precedent extends Activity {
  digest: string;
  /** Whether it spent what the step before had brought in. */
  passedOnProceeds: boolean;
}

/** The owner's latest transactions of a habit, oldest first. The agent's are never among them. */
export async function loadPrecedents(
  bus: Bus,
  wallet: string,
  habit: Habit | undefined,
): Promise<Precedent[]> {
  const found = (habit?.seqs ?? []).map(async (seq) => {
    const [memory, before] = await Promise.all([memoryAt(bus, wallet, seq), memoryAt(bus, wallet, seq - 1)]);
    return memory
      ? [{ ...memory, passedOnProceeds: isProceeds(memory, before?.footprint.received ?? []) }]
      : [];
  });
  return (await Promise.all(found)).flat();
}

export async function memoryAt(bus: Bus, wallet: string, seq: number): Promise<Memory | undefined> {
  return seq > 0 ? bus.get(lessons, keyOf(wallet, seq)) : undefined;
}

/** Whether an activity spends what was received, less at most a tenth kept back for gas or rounding. */
export function isProceeds(
  { action, amount, footprint }: Activity,
  received: readonly CoinAmount[],
): boolean {
  const proceeds = amountOf(received, action.coin);
  const isSpent = amountOf(footprint.spent, action.coin) > 0n;
  return isSpent && amount !== null && amount <= proceeds && amount * 10n >= proceeds * 9n;
}

export function amountOf(amounts: readonly CoinAmount[], coin: string | null): bigint {
  return amounts.reduce((sum, entry) => (entry.coin === coin ? sum + entry.amount : sum), 0n);
}
