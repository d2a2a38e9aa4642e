import { z } from 'zod';
import { type Action, type Category, categorySchema } from './action.ts';
import type { Rules } from './policy.ts';
import { plural } from './text.ts';

export const licenceStateSchema = z.enum(['locked', 'shadowing', 'licensed']);
export type LicenceState = z.infer<typeof licenceStateSchema>;

export type LicenceRules = Pick<
  Rules,
  'never' | 'minMemories' | 'window' | 'hitsNeeded' | 'probation' | 'liveOnly'
>;

/** How many calls a board shows, whatever the policy's window. */
export const SHOWN_CALLS = 10;

/** One category's standing for one wallet. */
export const standingSchema = z.object({
  state: licenceStateSchema,
  memories: z.int(),
  hits: z.int(),
  /** The latest calls, oldest first; true is a hit. */
  calls: z.array(z.boolean()),
  /** Hits in a row still needed after a revocation; 0 when not on probation. */
  probation: z.int(),
  revocations: z.int(),
  lastHitAt: z.int().nullable(),
});
export type Standing = z.infer<typeof standingSchema>;

export const UNPROVEN: Standing = {
  state: 'locked',
  memories: 0,
  hits: 0,
  calls: [],
  probation: 0,
  revocations: 0,
  lastHitAt: null,
};

/** A memory counts for the category that the owner acted in. A miss also counts for the one that was predicted. */
export function categoriesAtStake(action: Action, predicted: Action | undefined): Category[] {
  return predicted && predicted.category !== action.category
    ? [action.category, predicted.category]
    : [action.category];
}

/** The licence rules: a category's standing after one more call. */
export function afterCall(before: Standing, rules: LicenceRules, hit: boolean, at: number): Standing {
  const revoked = !hit && before.state === 'licensed';
  const owed = revoked || before.probation > 0 ? rules.probation : 0;
  const after: Standing = {
    state: 'shadowing',
    memories: before.memories + 1,
    hits: before.hits + Number(hit),
    calls: [...before.calls, hit].slice(-Math.max(rules.window, SHOWN_CALLS)),
    probation: hit ? Math.max(0, before.probation - 1) : owed,
    revocations: before.revocations + Number(revoked),
    lastHitAt: hit ? at : before.lastHitAt,
  };
  if (after.memories < rules.minMemories) after.state = 'locked';
  else if (hit && !rules.never && after.probation === 0 && hitsInWindow(after, rules) >= rules.hitsNeeded) {
    after.state = 'licensed';
  }
  return after;
}

function hitsInWindow({ calls }: Standing, { window }: LicenceRules): number {
  return calls.slice(-window).filter(Boolean).length;
}

export const licenceSchema = standingSchema.extend({
  category: categorySchema,
  /** The accuracy that the calls in the window support with 95% confidence. */
  lowerBound: z.number(),
  /** The fewest hits in a row that would earn the licence; null if it is held or the policy forbids it. */
  hitsToLicence: z.int().nullable(),
  /** What is still missing, for people; null if the licence is held. */
  missing: z.string().nullable(),
});
export type Licence = z.infer<typeof licenceSchema>;

export function describeLicence(category: Category, standing: Standing, rules: LicenceRules): Licence {
  return { category, ...describeStanding(standing, rules) };
}

export function describeStanding(standing: Standing, rules: LicenceRules): Omit<Licence, 'category'> {
  const hitsToLicence =
    standing.state === 'licensed' || rules.never ? null : countHitsToLicence(standing, rules);
  return {
    ...standing,
    calls: standing.calls.slice(-SHOWN_CALLS),
    lowerBound: wilsonLowerBound(
      hitsInWindow(standing, rules),
      Math.min(standing.calls.length, rules.window),
    ),
    hitsToLicence,
    missing: rules.never ? 'The policy never licenses this' : whatIsMissing(hitsToLicence, standing, rules),
  };
}

function countHitsToLicence(standing: Standing, rules: LicenceRules): number {
  let hits = Math.max(0, rules.minMemories - standing.memories - rules.window - rules.probation);
  let ahead = { ...standing, memories: standing.memories + hits };
  for (; ahead.state !== 'licensed'; hits++) ahead = afterCall(ahead, rules, true, 0);
  return hits;
}

function whatIsMissing(hits: number | null, standing: Standing, rules: LicenceRules): string | null {
  if (hits === null) return null;
  const needed = plural(hits, rules.liveOnly ? 'more live hit' : 'more hit');
  return `${needed}${hits > 1 ? ' in a row' : ''}${standing.probation > 0 ? ' (on probation)' : ''}`;
}

function wilsonLowerBound(hits: number, calls: number): number {
  if (hits === 0) return 0;
  const z = 1.96;
  const spread = z * Math.sqrt((hits * (calls - hits)) / calls + (z * z) / 4);
  return Math.round(((hits + (z * z) / 2 - spread) / (calls + z * z)) * 1000) / 1000;
}
