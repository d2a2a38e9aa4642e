import { IntegrityError, plural } from '@shadowright/core';
import type { Blob, Copy } from '@shadowright/shared';
import type { StoredControls } from '../layout/controls.ts';
import { runsOf, seqsIn } from '../layout/place.ts';
import type { PackedHistory } from '../packed-history.ts';
import type { Recalled, Source } from './recalled.ts';

const NAMED_RUNS = 10;

/** The outcome of a verified recall. */
export interface RecallResult {
  /** Memories 1 to n, with no gap and no broken hash. */
  history: PackedHistory;
  /** The agent's acts among the sound memories after a gap. */
  agentDigests: string[];
  /** Where the memories are on Walrus. */
  copies: Copy[];
  /** The owner's latest controls. Undefined if none were ever set, or if they are lost. */
  controls: StoredControls | undefined;
  areControlsLost: boolean;
  /** Memories that Walrus does not have, or has only altered. */
  absent: number[];
  /** Why this is not the whole history; null if it is. */
  problem: string | null;
  /** False if all that is lacking may be writes that had not landed. */
  isLoss: boolean;
}

/** Checks count, sequence and hashes. `sources` are those that hold memories, and `through` is the count, where the caller knows it. */
export function resultOf(
  recalled: Recalled,
  sources: readonly Source[],
  through: number | undefined,
): RecallResult {
  const { history, found, broken, copies, agentDigests, written, confirmed, untrustedKeys } = recalled;
  const count = through ?? written;
  const lacking = seqsIn({ from: 1, to: count }).filter((seq) => !found.has(seq));
  // With no count to go by, a blob that could not be read may be the memory after the last.
  const doubtful = through === undefined && lacking.length === 0 ? [count + 1] : [];
  const heldBy = (unread: (source: Source) => Blob[]): Set<number> => {
    const seqs = sources.flatMap((source) => {
      const blobs = unread(source);
      if (blobs.length === 0) return [];
      const mayBeNew = blobs.some(({ storedAt }) => storedAt >= lastPackedAt(sources, count));
      return recalled.lacking(source).filter((seq) => seq <= count || mayBeNew);
    });
    return new Set(seqs);
  };
  const invalid = heldBy((source) => source.invalid);
  const withheld = heldBy((source) => [...source.unseen.values()]);
  const absent = lacking.filter((seq) => !withheld.has(seq));

  const missing = absent.filter((seq) => !invalid.has(seq));
  const altered = [...absent, ...doubtful].filter((seq) => invalid.has(seq));
  const unreturned = [...lacking, ...doubtful].filter((seq) => withheld.has(seq));
  const areControlsLost = (recalled.controls?.writtenAt ?? 0) < recalled.controlsAt;
  const problems = [
    broken,
    areControlsLost ? "The owner's latest controls are missing or altered." : null,
    name(missing, 'missing'),
    name(altered, 'altered, or not signed by a trusted key'),
    name(unreturned, 'listed, but did not come back in any recall'),
  ].filter((problem) => problem !== null);
  if (problems.length > 0 && untrustedKeys.size > 0) {
    const keys = [...untrustedKeys].join(', ');
    problems.push(`If ${keys} is a former delegate key of yours, put it in MEMWAL_TRUSTED_KEYS.`);
  }
  const gap = history.count + 1;
  const isGapLoss = gap <= (through ?? confirmed) || invalid.has(gap) || withheld.has(gap);
  return {
    history,
    agentDigests,
    copies,
    controls: areControlsLost ? undefined : recalled.controls?.stored,
    areControlsLost,
    absent,
    problem: problems.join(' ') || null,
    isLoss: broken !== null || areControlsLost || isGapLoss,
  };
}

/** The memories, or an error that names what is wrong with them. */
export function wholeHistory({ history, problem, isLoss }: RecallResult): PackedHistory {
  if (problem === null) return history;
  const hope = isLoss ? '' : ' A write can take 25 minutes to land.';
  throw new IntegrityError(`Walrus Memory does not have the whole history. ${problem}${hope}`);
}

/** A pack ends at the wallet's last memory of its time, so nothing stored before it can be a later one. */
function lastPackedAt(sources: readonly Source[], last: number): number {
  return Math.max(0, ...sources.filter(({ to }) => to === last).map(({ writtenAt = 0 }) => writtenAt));
}

/** @example name([3, 7, 8], 'missing') // 'Memories 3, 7 to 8 are missing.' */
function name(seqs: readonly number[], state: string): string | null {
  if (seqs.length === 0) return null;
  if (seqs.length === 1) return `Memory ${seqs[0]} is ${state}.`;
  const runs = runsOf(seqs).map(({ from, to }) => (from === to ? `${from}` : `${from} to ${to}`));
  const more = runs.length > NAMED_RUNS ? ` and ${plural(runs.length - NAMED_RUNS, 'more run')}` : '';
  return `Memories ${runs.slice(0, NAMED_RUNS).join(', ')}${more} are ${state}.`;
}
