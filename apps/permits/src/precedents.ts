import {
  type Action,
  type CoinAmount,
  type Deed,
  type Memory,
  type Policy,
  sameUnderPolicy,
} from '@shadowright/core';
import { type Bus, keyOf, lessons } from '@shadowright/shared';
import { type Habit, type History, PRECEDENTS } from './history.ts';

/** One of the owner's own transactions of an action. */
export interface Precedent extends Deed {
  digest: string;
  at: number;
  /** Whether it spent what the step before had brought in. */
  passedOnProceeds: boolean;
}

/** The habits that count as this action: its own, and those of recipients that the policy joins to it. */
export function habitsOf({ habits }: History, policy: Policy, action: Action): Habit[] {
  return Object.values(habits).filter((habit) => sameUnderPolicy(policy, habit.action, action));
}

/** The owner's latest transactions among these habits, oldest first. The agent's are never among them. */
export async function loadPrecedents(bus: Bus, wallet: string, habits: Habit[]): Promise<Precedent[]> {
  const seqs = habits.flatMap((habit) => habit.seqs).sort((a, b) => a - b);
  const found = seqs.slice(-PRECEDENTS).map(async (seq) => {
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

/** Whether a deed spends what was received, less at most a tenth kept back for gas or rounding. */
export function isProceeds({ action, amount, footprint }: Deed, received: readonly CoinAmount[]): boolean {
  const proceeds = amountOf(received, action.coin);
  const isSpent = amountOf(footprint.spent, action.coin) > 0n;
  return isSpent && amount !== null && amount <= proceeds && amount * 10n >= proceeds * 9n;
}

export function amountOf(amounts: readonly CoinAmount[], coin: string | null): bigint {
  return amounts.reduce((sum, entry) => (entry.coin === coin ? sum + entry.amount : sum), 0n);
}
