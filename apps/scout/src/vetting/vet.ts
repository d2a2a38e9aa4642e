import { plural } from '@shadowright/core';
import { actionEvidence } from './action-signs.ts';
import { type Step, timesOf } from './history.ts';
import { traitsOf } from './person.ts';
import { timingEvidence } from './timing-signs.ts';
import { worthOf } from './worth.ts';

export type { Step };

/** A wallet is judged by its latest decisions, since it can pass from a person to a script. */
export const VETTED_STEPS = 1000;

export interface Vetting {
  verdict: 'human' | 'bot' | 'unsure';
  /** Each gives its evidence. */
  reasons: string[];
  /** How much there is to learn, from 0 to 1. A bot scores 0. */
  score: number;
}

/** Judges a wallet by its owner's decisions. */
export function vet(history: readonly Step[]): Vetting {
  const steps = history.toSorted((a, b) => a.at - b.at).slice(-VETTED_STEPS);
  const signs = [...timingEvidence(timesOf(steps)), ...actionEvidence(steps)];
  if (signs.length > 0) return { verdict: 'bot', reasons: signs, score: 0 };
  const traits = traitsOf(steps);
  const doubts = traits.filter(({ holds }) => !holds);
  const reasons = (doubts.length > 0 ? doubts : traits).map(({ evidence }) => evidence);
  return { verdict: doubts.length > 0 ? 'unsure' : 'human', reasons, score: worthOf(steps) };
}

export function describeVerdicts(vettings: readonly Vetting[]): string {
  const count = (wanted: Vetting['verdict']): number =>
    vettings.filter(({ verdict }) => verdict === wanted).length;
  return `Found ${plural(count('human'), 'person', 'people')} and ${plural(count('bot'), 'bot')}; unsure of ${count('unsure')}.`;
}
