import { RecordedHistory, type SenderHistory } from '../chain/history.ts';
import type { Request } from './request.ts';
import type { Bounds } from './scan.ts';

/** Computed transactions are in no index, and are made one by one to be searched. */
const COMPUTED_CHECKPOINTS = 10_000;

/** What a listing by `affectedObject` walks, and which of the transactions there it gives. */
export function affecting(
  id: string,
  candidates: SenderHistory[],
  { afterCheckpoint }: Bounds,
  { chain, head }: Request,
): { histories: SenderHistory[]; parts(history: SenderHistory, index: number): number[] } {
  const recorded = chain.ledger.affecting(id);
  const searchesComputed =
    head - (afterCheckpoint ?? 0) < COMPUTED_CHECKPOINTS && !chain.world.object(id)?.allowance;
  const changes = (history: SenderHistory, index: number): boolean | undefined =>
    history instanceof RecordedHistory
      ? recorded.get(history)?.has(index)
      : history.node(index).effects.effectsJson.changedObjects?.some(({ objectId }) => objectId === id);
  return {
    histories: candidates.filter((history) =>
      history instanceof RecordedHistory ? recorded.has(history) : searchesComputed,
    ),
    parts: (history, index) => (changes(history, index) ? [0] : []),
  };
}
