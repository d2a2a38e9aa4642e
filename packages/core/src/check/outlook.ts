import type { Action } from '../action.ts';
import { choresGoverning } from '../chores/hand-over/rules.ts';
import { type Grant, liveGrants } from '../ledger/grant.ts';
import type { WalletState } from '../wallet/state.ts';
import { actionFacts, type StandingPrediction } from './facts.ts';
import { type Limits, learnedLimits } from './limits.ts';
import type { Round } from './pace/pace.ts';
import { LICENCE_RULES } from './rules/licence-rules.ts';
import { applyRules, type Objection } from './rules/rule.ts';
import { rivalsOf } from './rules/signature-rules.ts';

/** What a category's licence would say to an action, before there are any bytes. */
export interface Outlook {
  objections: Objection[];
  round: Round | undefined;
  limits: Limits | undefined;
  /** Grants that hold the action. */
  grants: Grant[];
}

const HANDED_OVER: Objection = {
  code: 'handed-over',
  verdict: 'ask',
  message: "Only its chore's terms allow this.",
};

export function outlookOf(
  state: WalletState,
  action: Action,
  sealed: StandingPrediction,
  now: number,
): Outlook {
  const facts = actionFacts(state, action, sealed, now);
  return {
    objections:
      choresGoverning(state, action, now).length > 0 ? [HANDED_OVER] : applyRules(LICENCE_RULES, facts),
    round: facts.round,
    limits: facts.record && learnedLimits(facts.record),
    grants: rivalsOf({ ...facts, grants: liveGrants(state) }),
  };
}
