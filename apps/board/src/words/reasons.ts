import type { Reason } from '@shadowright/core';
import { capitalised } from './format.ts';

const NOT_COVERED = 'No chore or licence lets your agent do this alone just now.';

/** `check` writes to the agent, about "the owner". A reason that names a call or a date keeps its own words. */
const FOR_THE_OWNER: Record<string, string> = {
  'not-licensed': NOT_COVERED,
  'not-predicted': NOT_COVERED,
  'low-confidence': NOT_COVERED,
  'other-predictor': NOT_COVERED,
  'no-precedent': 'You have not done this yourself.',
  'unusual-amount': 'The amount is not what you usually move.',
  'gas-budget': 'It may spend over twice the gas that you allow for this.',
  'poor-rate': 'It gets a worse price than you lately did.',
  'over-cap': 'It is over your limit for one transaction.',
  'over-budget': 'It is over your limit for 24 hours.',
  'grant-outstanding': 'Another transaction for the same thing was granted, and can still land.',
  supervised: 'You approve each round of this chore.',
  'taken-back': 'You have taken this chore back.',
  'hand-over-ended': 'The hand-over of this chore has no round left.',
  'allowance-unsigned': 'You have not signed its allowance yet.',
};

/** What is particular to the transaction comes first. */
export function ownersReasons(reasons: readonly Reason[]): string[] {
  const sentences = new Set(reasons.map(({ code, message }) => FOR_THE_OWNER[code] ?? capitalised(message)));
  return [...sentences].sort((a, b) => Number(a === NOT_COVERED) - Number(b === NOT_COVERED));
}
