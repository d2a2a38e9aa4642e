import { actionKey, sameAction } from '../action.ts';
import { whyNotSpendable } from '../allowances/rules.ts';
import { largest, smallest } from '../amounts.ts';
import { applyRules } from '../check/rules/rule.ts';
import { type HandOver, nextRoundOf, type OpenRound, roundOf } from '../chores/hand-over/hand-over.ts';
import {
  type ChoreFacts,
  choreFacts,
  HAND_OVER_RULES,
  isOpen,
  needsApproval,
} from '../chores/hand-over/rules.ts';
import { proceedsFor } from '../chores/hand-over/step-terms.ts';
import type { WalletState } from '../wallet/state.ts';
import { type Authorised, narrowed, type Permission } from './permission.ts';

/** One for each action of each running hand-over, for the next round that has it. */
export function permissionsByHandOver(state: WalletState, now: number): Permission[] {
  return Object.entries(state.ledger.handOvers).flatMap(([chore, handOver]) => {
    const actions = new Map(handOver.terms.steps.map(({ action }) => [actionKey(action), action]));
    return [...actions.values()].flatMap((action) => {
      const authorised = authorisedBy(state, choreFacts(state, chore, handOver, action, now));
      return authorised ? narrowed(state, authorised, now) : [];
    });
  });
}

/** Recipients in turn have every second round, so an action that is done in this one comes within the next two. */
function comingRounds(handOver: HandOver, now: number): OpenRound[] {
  const first = nextRoundOf(handOver, now);
  const rounds = first ? [first, roundOf(handOver, first.index + 1), roundOf(handOver, first.index + 2)] : [];
  return rounds.filter(({ dueAt }) => dueAt < handOver.terms.endsAt);
}

function authorisedBy({ ledger }: WalletState, facts: ChoreFacts): Authorised | undefined {
  const { action, chore, handOver, licensed, now } = facts;
  const stepsIn = ({ left }: OpenRound) => left.filter((step) => sameAction(step.action, action));
  const round = comingRounds(handOver, now).find(
    (coming) => (isOpen(facts) || coming.opensAt > now) && stepsIn(coming).length > 0,
  );
  if (!round) return undefined;

  const steps = stepsIn(round);
  const limits = steps.flatMap((step) => (step.kind !== 'none' && step.limits) || []);
  const least = smallest(limits.map((limit) => limit.least));
  const unspendable =
    handOver.terms.spender && whyNotSpendable(ledger, chore, least, isOpen(facts) ? now : round.dueAt);
  const reasons = [...applyRules(HAND_OVER_RULES, facts), ...(unspendable ? [unspendable] : [])];
  const awaitsProceeds = steps.every((step) => step.kind === 'proceeds' && !proceedsFor(step, round));
  const alone = isOpen(facts) && !awaitsProceeds ? 'now' : 'later';
  const unlessHeld = needsApproval({ licensed, round }) ? 'approval' : alone;
  return {
    action,
    chore,
    state: reasons.every(({ code }) => code === 'not-due' || code === 'supervised') ? unlessHeld : 'held',
    reasons,
    range: limits.length > 0 ? { least, most: largest(limits.map(({ most }) => most)) } : null,
    passesOnProceeds: steps.some(({ kind }) => kind === 'proceeds'),
    repeats: round.steps.filter((step) => sameAction(step.action, action)).length,
    opensAt: round.opensAt,
    dueAt: round.dueAt,
    endsAt: handOver.terms.endsAt,
  };
}
