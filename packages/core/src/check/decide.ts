import type { Action } from '../action.ts';
import type { Draft } from '../ledger/draft.ts';
import type { CheckDetails, Grant } from '../ledger/grant.ts';
import type { WalletState } from '../wallet/state.ts';
import type { CheckVerdict } from './answer.ts';
import { type CheckInput, factsFor } from './facts.ts';
import type { Objection } from './rule.ts';
import { objectionsTo, verdictOf } from './rules.ts';

export interface CheckResult extends CheckDetails {
  verdict: CheckVerdict;
  digest: string | null;
}

/** The answer to bytes that were simulated. The same bytes get the same grant for as long as it lasts. */
export function decideCheck(state: WalletState, input: CheckInput, grantMs: number): CheckResult {
  const { now, digest, activity } = input;
  const { action } = activity;
  const objections = objectionsTo(factsFor(state, input));
  if (objections.length > 0) return refusal(objections, digest, action);
  const policyId = state.ledger.policy.id;
  const grant: Grant = state.ledger.grants.find(
    (same) => same.digest === digest && same.policyId === policyId && same.expiresAt > now,
  ) ?? { digest, action, spent: activity.footprint.spent, policyId, at: now, expiresAt: now + grantMs };
  return { verdict: 'allow', digest, action, reasons: [], grant };
}

export function refusal(
  objections: Objection[],
  digest: string | null,
  action: Action | null = null,
): CheckResult {
  const reasons = objections.map(({ code, message }) => ({ code, message }));
  return { verdict: verdictOf(objections), digest, action, reasons, grant: null };
}

export function checkDraft({ verdict, digest, ...details }: CheckResult): Draft {
  return { name: 'check', verdict, digest, codes: details.reasons.map(({ code }) => code), details };
}
