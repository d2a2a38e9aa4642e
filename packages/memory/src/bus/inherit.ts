import { type Bus, keyOf, setAside } from '@shadowright/bus';
import type { Memory } from '@shadowright/core';
import { arrivals, decisions, grantedDigests, lessons, watches } from '@shadowright/shared';

const AT_ONCE = 128;
const SET_ASIDE_BY = 'restore';

/** Puts memories on the bus as they were. Doing it again after a crash completes it. */
export function inheritLessons(bus: Bus, memories: readonly Memory[]): Promise<void> {
  return inOrder(memories, (memory) => bus.create(lessons, keyOf(memory.wallet, memory.seq), memory));
}

/** Puts only the decisions on the bus, so that the loop predicts and judges them anew. */
export async function inheritDecisions(bus: Bus, memories: readonly Memory[]): Promise<void> {
  await inheritGrants(bus, memories);
  await inOrder(memories, (memory) => {
    const { wallet, seq, digest, previousDigest, checkpoint, at, action, amount, reason, footprint } = memory;
    const decision = {
      wallet,
      seq,
      digest,
      previousDigest,
      checkpoint,
      at,
      action,
      amount,
      reason,
      footprint,
    };
    return bus.create(decisions, keyOf(wallet, seq), decision);
  });
}

/** Without these, an agent's act that is judged anew would count as the owner's. */
export function inheritGrants(bus: Bus, memories: readonly Memory[]): Promise<void> {
  return inOrder(
    memories.filter(({ byAgent }) => byAgent),
    ({ wallet, digest }) => bus.create(grantedDigests, `${wallet}.${digest}`, { wallet, digest }),
  );
}

/** The observer takes a wallet up only now that all of its past is there. */
export async function completeArrival(bus: Bus, wallet: string): Promise<void> {
  const name = (await bus.get(arrivals, wallet))?.name ?? (await bus.get(watches, wallet))?.name ?? null;
  await bus.put(watches, wallet, { wallet, name });
  const aside = `${SET_ASIDE_BY}.${wallet}`;
  if (await bus.get(setAside, aside)) await bus.remove(setAside, aside);
  await bus.remove(arrivals, wallet);
}

/** Shows the operator why a wallet has not arrived, until it does. */
export function setArrivalAside(bus: Bus, wallet: string, reason: string, at: number): Promise<void> {
  const aside = { consumer: SET_ASIDE_BY, kind: arrivals.kind, key: wallet, reason, at };
  return bus.put(setAside, `${SET_ASIDE_BY}.${wallet}`, aside);
}

async function inOrder(
  memories: readonly Memory[],
  create: (memory: Memory) => Promise<unknown>,
): Promise<void> {
  if (memories.length === 0) return;
  // The last goes alone, since it is the one that tells the predictor that the others are there.
  const earlier = memories.slice(0, -1);
  for (let next = 0; next < earlier.length; next += AT_ONCE) {
    await Promise.all(earlier.slice(next, next + AT_ONCE).map(create));
  }
  await Promise.all(memories.slice(-1).map(create));
}
