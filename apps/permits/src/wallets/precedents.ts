import { type Bus, keyOf } from '@shadowright/bus';
import { type ActionRecord, type Memory, type Precedent, precedentOf } from '@shadowright/core';
import { lessons } from '@shadowright/shared';

/** The owner's latest transactions of an action, oldest first. The agent's are never among them. */
export async function loadPrecedents(
  bus: Bus,
  wallet: string,
  record: ActionRecord | undefined,
): Promise<Precedent[]> {
  const found = (record?.seqs ?? []).map(async (seq) => {
    const [memory, before] = await Promise.all([memoryAt(bus, wallet, seq), memoryAt(bus, wallet, seq - 1)]);
    return memory ? [precedentOf(memory, before)] : [];
  });
  return (await Promise.all(found)).flat();
}

export async function memoryAt(bus: Bus, wallet: string, seq: number): Promise<Memory | undefined> {
  return seq > 0 ? bus.get(lessons, keyOf(wallet, seq)) : undefined;
}
