import type { Reason } from '@shadowright/core';
import { capitalised } from './format.ts';

/** These say why no licence applies, and nothing about the transaction itself. */
const UNLICENSED: Record<string, string> = {
  'not-licensed': 'You have not handed this over, and it has no licence.',
  'not-predicted': 'It is not what you are expected to do next.',
  'low-confidence': 'Shadowright is not sure enough that you would do it now.',
};

/** `check` writes to the agent, about "the owner". A reason that names a call or a date keeps its own words. */
const FOR_THE_OWNER: Record<string, string> = {
  ...UNLICENSED,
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
  return reasons
    .toSorted((a, b) => Number(a.code in UNLICENSED) - Number(b.code in UNLICENSED))
    .map(({ code, message }) => FOR_THE_OWNER[code] ?? capitalised(message));
}
