import type { Bus } from '@shadowright/bus';
import { IntegrityError, type Memory, readMemory } from '@shadowright/core';
import { recallPage } from '@shadowright/shared';

/** A verified recall of all that a wallet has on Walrus, made by the judge, which holds the rate budget. */
export async function recallThroughJudge(
  bus: Bus,
  wallet: string,
  purpose: 'restore' | 'load',
  signal: AbortSignal,
): Promise<{ memories: Memory[]; points: number }> {
  const memories: Memory[] = [];
  for (let after: number | null = null; ; after = memories.length) {
    signal.throwIfAborted();
    const page = await bus.ask(recallPage, { wallet, purpose, after });
    if (page.state === 'incomplete') throw new IntegrityError(page.problem);
    if (page.state === 'running') continue;
    for (const text of page.texts) memories.push(readMemory(text));
    if (memories.length >= page.total) return { memories, points: page.points };
  }
}
