import { type Bus, keyOf } from '@shadowright/bus';
import { type Decision, decisionSchema, type Memory } from '@shadowright/core';
import { decisions, grantedDigests, lessons } from '@shadowright/shared';

const AT_ONCE = 64;

/** Puts memories on the bus as they were. Doing it again after a crash completes it. */
export function inheritLessons(bus: Bus, past: Iterable<Memory>): Promise<void> {
  return forEachMemory(past, (memory) => bus.create(lessons, keyOf(memory.wallet, memory.seq), memory));
}

/** Puts only the decisions on the bus, so that the loop predicts and judges them anew. */
export function inheritDecisions(bus: Bus, past: Iterable<Memory>): Promise<void> {
  return forEachMemory(past, async (memory) => {
    if (memory.byAgent) await inheritGrant(bus, memory.wallet, memory.digest);
    const decision = Object.fromEntries(
      Object.entries(memory).filter(([field]) => field in decisionSchema.shape),
    );
    await bus.create(decisions, keyOf(memory.wallet, memory.seq), decision as Decision);
  });
}

/** Without this, an agent's act that is judged anew would count as the owner's. */
export async function inheritGrant(bus: Bus, wallet: string, digest: string): Promise<void> {
  await bus.create(grantedDigests, `${wallet}.${digest}`, { wallet, digest });
}

/** The last memory goes after all others: the predictor takes it to mean that the history is complete. */
async function forEachMemory(
  past: Iterable<Memory>,
  write: (memory: Memory) => Promise<unknown>,
): Promise<void> {
  const waiting: Memory[] = [];
  for (const memory of past) {
    if (waiting.length === AT_ONCE) await Promise.all(waiting.splice(0).map(write));
    waiting.push(memory);
  }
  const last = waiting.pop();
  await Promise.all(waiting.map(write));
  if (last) await write(last);
}
