import { plural } from '@shadowright/core';
import { cite } from '../to-prediction.ts';
import type { Choice } from './choice.ts';
import type { Precedent } from './precedents.ts';
import { CUE } from './situation.ts';

const CITED = 3;

/** The cues that can be put in words, the plainest first. */
const WORDED = [
  { cue: CUE.lastAction, phrase: 'After the same action' },
  { cue: CUE.lastTwo, phrase: 'After the same two actions' },
  { cue: CUE.lastFollower, phrase: 'At this turn of the rotation' },
  { cue: CUE.runOfAction, phrase: 'After a run of this length' },
  { cue: CUE.category, phrase: 'After the same category' },
];

/** The best evidence for a choice: the cue whose precedents agree on it most, and the choice's own record. */
export function reasonsFor(choice: Choice, recalled: readonly Precedent[][]): string[] {
  const record = `The owner has done this ${plural(choice.count, 'time')}, last in ${cite([choice.lastSeq])}.`;
  let best = { phrase: '', precedents: [] as Precedent[], agreeing: 0, share: 0 };
  for (const { cue, phrase } of WORDED) {
    const precedents = recalled[cue] ?? [];
    let agreeing = 0;
    for (const precedent of precedents) agreeing += Number(precedent.choice === choice);
    const share = agreeing / (precedents.length + 1);
    if (share > best.share) best = { phrase, precedents, agreeing, share };
  }
  const { phrase, precedents, agreeing } = best;
  if (agreeing === 0) return [record];
  const seqs: number[] = [];
  for (const precedent of precedents)
    if (precedent.choice === choice && seqs.push(precedent.seq) === CITED) break;
  const often = precedents.length === 1 ? 'last time' : `${agreeing} of the last ${precedents.length} times`;
  return [`${phrase}, this came next ${often} (${cite(seqs)}).`, record];
}
