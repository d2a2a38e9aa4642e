import { type Category, markAt, stakeAt, type WalletState } from '@shadowright/core';
import type { MemoryPage, MemoryQuery, MemoryView } from '@shadowright/shared/api';

export function standingAt(
  { history, stakes }: WalletState,
  seq: number,
): Pick<MemoryView, 'verdict' | 'revoked'> & { atStake: Category[] } {
  const { category = 'other', verdict } = markAt(history, seq);
  const { predicted, revoked } = stakeAt(stakes, seq, category);
  return { verdict, revoked, atStake: [category, predicted] };
}

/**
 * Which memories a page holds, newest first. A category has the memories that its licence counts, so also the misses
 * that were predicted in it. Cursors are sequence numbers, so a page stays the same while new memories arrive.
 */
export function pageOf(
  state: WalletState,
  query: MemoryQuery,
): { seqs: number[] } & Omit<MemoryPage, 'memories'> {
  const { category, verdict, before = Number.POSITIVE_INFINITY, after, limit } = query;
  const matching: number[] = [];
  for (let seq = state.history.marks.length; seq > 0; seq--) {
    const standing = category || verdict ? standingAt(state, seq) : undefined;
    if ((!verdict || standing?.verdict === verdict) && (!category || standing?.atStake.includes(category)))
      matching.push(seq);
  }
  const within = matching.filter((seq) => seq < before && seq > (after ?? 0));
  const seqs = after === undefined ? within.slice(0, limit) : within.slice(-limit);
  return {
    seqs,
    total: matching.length,
    next: seqs.at(-1) === matching.at(-1) ? null : (seqs.at(-1) ?? null),
    previous: seqs[0] === matching[0] ? null : (seqs[0] ?? null),
  };
}
