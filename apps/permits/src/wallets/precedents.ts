import { type Bus, keyOf } from '@shadowright/bus';
import { type Habit, isProceeds, type Memory, type Precedent } from '@shadowright/core';
import { lessons } from '@shadowright/shared';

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
