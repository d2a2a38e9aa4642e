import type { Credits } from '@shadowright/shared';

/** Why the chain cannot be read, for an owner. The gateway's own words are about the operator's account. */
export function chainProblem(credits: Credits | undefined): string | null {
  if (!credits) return null;
  if (credits.metered && (credits.used >= credits.budget || credits.daysLeft === 0))
    return 'The credits for reading the chain have run out, so nothing is granted until there are more.';
  return credits.problem && 'The chain cannot be read just now, so nothing is granted.';
}
