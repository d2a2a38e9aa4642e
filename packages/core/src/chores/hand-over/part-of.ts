import type { Grant } from '../../ledger/grant.ts';
import { sameUnderPolicy } from '../../policy.ts';
import { SITTING_MS } from '../../sitting.ts';
import type { WalletState } from '../../wallet/state.ts';
import { roundAt, timesOf } from '../calendar/schedule.ts';
import type { Act } from './acts.ts';
import { type HandOver, roundOf } from './hand-over.ts';
import { allowsSize, proceedsFor } from './step-terms.ts';
import type { StepTerms } from './terms.ts';

export function stepsLike(
  { ledger }: WalletState,
  steps: readonly StepTerms[],
  { action }: Act,
): StepTerms[] {
  return steps.filter((step) => sameUnderPolicy(ledger.policy, step.action, action));
}

export function grantFor({ ledger }: WalletState, { digest }: Act): Grant | undefined {
  return ledger.grants.find((grant) => grant.digest === digest);
}

/** Whether the act belongs to this handed-over chore, and is not something that the owner does besides. */
export function isPartOf(state: WalletState, chore: string, handOver: HandOver, act: Act): boolean {
  const { terms } = handOver;
  if (stepsLike(state, terms.steps, act).length === 0) return false;
  const granted = grantFor(state, act)?.chore;
  if (granted) return granted === chore;
  if (continuesRound(state, handOver, act)) return true;

  const { opensAt, dueAt } = timesOf(terms, roundAt(terms, act.at));
  const isNearDue = Math.abs(act.at - dueAt) <= dueAt - opensAt;
  const sitting = state.acts.filter(
    ({ byAgent, at }) => byAgent === act.byAgent && Math.abs(at - act.at) <= SITTING_MS,
  );
  const marksRound = (step: StepTerms, other: Act): boolean => {
    if (step.proceedsOf === null) return looksLike(step, other, isNearDue);
    const source = terms.steps.slice(step.proceedsOf, step.proceedsOf + 1);
    return sitting.some((earlier) => earlier.seq < other.seq && stepsLike(state, source, earlier).length > 0);
  };
  return sitting.some(
    (other) =>
      !other.isShared &&
      stepsLike(state, terms.steps, other).some((step) => !step.shared && marksRound(step, other)),
  );
}

/** The owner may finish, at any time, a round in which an agent stopped halfway. */
function continuesRound(state: WalletState, handOver: HandOver, act: Act): boolean {
  const last = handOver.taken.at(-1);
  if (!last || act.seq < last.seq || act.isShared) return false;
  const round = roundOf(handOver, handOver.round);
  const fits = (step: StepTerms): boolean =>
    allowsSize(step, round, act.size) || (!step.shared && proceedsFor(step, round) !== undefined);
  return act.at < round.closesAt && stepsLike(state, round.left, act).some(fits);
}

/**
 * Near the due time, any amount but a tiny one counts as the round. Between rounds only the usual amount does,
 * or a payment that may be a rent that has changed.
 */
function looksLike({ limits, action }: StepTerms, { size }: Act, isNearDue: boolean): boolean {
  if (!limits) return true;
  if (isNearDue) return size * 10n >= limits.least;
  return action.category === 'transfer'
    ? size * 2n >= limits.least
    : size >= limits.least && size <= limits.most;
}
