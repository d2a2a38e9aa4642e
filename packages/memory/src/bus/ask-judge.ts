import type { Bus } from '@shadowright/bus';
import { IntegrityError, type Memory, readMemory } from '@shadowright/core';
import { recallPage } from '@shadowright/shared';

/**
 * A verified recall of all that a wallet has on Walrus, made by the judge, which holds the rate budget.
 * Each memory goes to `onMemory` in order, and only once the whole history has been checked.
 */
export async function recallThroughJudge(
  bus: Bus,
  request: { wallet: string; purpose: 'restore' | 'load'; signal: AbortSignal },
  onMemory: (memory: Memory) => void,
): Promise<{ points: number }> {
  const { wallet, purpose, signal } = request;
  let next = 0;
  for (let page: number | null = null; ; page = next) {
    signal.throwIfAborted();
    const answer = await bus.ask(recallPage, { wallet, purpose, page });
    if (answer.state === 'incomplete') throw new IntegrityError(answer.problem);
    if (answer.state === 'running') continue;
    for (const text of answer.texts) onMemory(readMemory(text));
    if (++next >= answer.pages) return { points: answer.points };
  }
}
