import { type Bus, keyOf } from '@shadowright/bus';
import { type ActionRecord, type Memory, type Precedent, precedentOf } from '@shadowright/core';
import { lessons, reread } from '@shadowright/shared';

/** The owner's latest transactions of an action, oldest first. The agent's are never among them. */
export async function loadPrecedents(
  bus: Bus,
  wallet: string,
  record: Pick<ActionRecord, 'seqs'> | undefined,
): Promise<Precedent[]> {
  const found = (record?.seqs ?? []).map(async (seq) => {
    const [memory, before] = await Promise.all([memoryAt(bus, wallet, seq), memoryAt(bus, wallet, seq - 1)]);
    return memory ? [precedentOf(memory, before)] : [];
  });
  return withInputs(bus, wallet, (await Promise.all(found)).flat());
}

/** Version 0.1 stored no arguments, so the observer reads those transactions again. Without them, `check` asks. */
async function withInputs(bus: Bus, wallet: string, precedents: Precedent[]): Promise<Precedent[]> {
  const lacking = precedents.filter(({ footprint }) => !footprint.inputs && footprint.calls.length > 0);
  if (lacking.length === 0) return precedents;
  const found = await bus
    .ask(reread, { wallet, digests: lacking.map(({ digest }) => digest) })
    .catch(() => undefined);
  return precedents.map((precedent) => {
    const inputs = found?.inputs[precedent.digest];
    return inputs ? { ...precedent, footprint: { ...precedent.footprint, inputs } } : precedent;
  });
}

export async function memoryAt(bus: Bus, wallet: string, seq: number): Promise<Memory | undefined> {
  return seq > 0 ? bus.get(lessons, keyOf(wallet, seq)) : undefined;
}
