import type { Activity, Call, CoinAmount, Policy, Standing } from '@shadowright/core';
import type { Reason } from '@shadowright/shared';
import type { Lapse } from '@shadowright/shared/api';
import type { Habit } from '../habit.ts';
import type { History } from '../history.ts';
import type { Grant } from '../ledger/ledger.ts';
import type { Precedent } from '../precedents.ts';

/** Everything that the rules may look at. None of it is the caller's word. */
export interface Case {
  now: number;
  /** What the simulation of the caller's bytes did. */
  activity: Activity;
  policy: Policy;
  /** The licence for the activity's category. */
  standing: Standing;
  lapse: Lapse | null;
  /** The standing prediction as of now, with the confidence of recipients that the policy joins added up. */
  call: Call | null;
  /** Whether the predictor that sealed it is the one that earned the licences. */
  samePredictor: boolean;
  habit: Habit | undefined;
  precedents: Precedent[];
  /** What the last decision brought in. */
  proceeds: CoinAmount[];
  spending: History['spending'];
  /** Grants for other bytes than these. */
  grants: (Grant & { used: boolean })[];
}

export interface Rule {
  /** Stable: agents may branch on it. */
  code: string;
  /** `ask`: the owner could sign this. `deny`: it does something that its action does not explain. */
  verdict: 'ask' | 'deny';
  /** What is wrong, or nothing. It never says what was predicted. */
  objection(facts: Case): string | undefined | false;
}

export interface Objection extends Reason {
  verdict: Rule['verdict'];
}

export function largest(amounts: readonly bigint[]): bigint {
  return amounts.reduce((most, amount) => (amount > most ? amount : most), 0n);
}
