import type { Action } from '../action.ts';
import type { CoinAmount } from '../activity.ts';
import { largest, smallest } from '../amounts.ts';
import type { Reason } from '../check/answer.ts';
import { WRITTEN_LIMITS } from '../check/rules/policy-rules.ts';
import { rivalsOf } from '../check/rules/signature-rules.ts';
import { liveGrants } from '../ledger/grant.ts';
import type { WalletState } from '../wallet/state.ts';

/** What `check` would say to an action, as far as can be told without bytes. It may refuse more, and never less. */
export interface Permission {
  action: Action;
  /** Null where its category's licence is what allows it. */
  chore: string | null;
  state: 'now' | 'later' | 'approval' | 'held';
  reasons: Reason[];
  most: CoinAmount[];
  passesOnProceeds: boolean;
  repeats: number;
  opensAt: number | null;
  dueAt: number | null;
  endsAt: number | null;
}

/** What a licence or a hand-over allows by itself. */
export interface Authorised extends Omit<Permission, 'most'> {
  /** Of the action's coin. Null where it spends none, or only proceeds. */
  range: { least: bigint; most: bigint } | null;
}

const GRANT_OUTSTANDING: Reason = {
  code: 'grant-outstanding',
  message: 'A transaction for this has been granted, and can still land.',
};

/** Applies what holds under every authority: the policy's caps and budgets, and one grant at a time. */
export function narrowed(state: WalletState, { range, ...authorised }: Authorised, now: number): Permission {
  const { action, opensAt } = authorised;
  const { coin } = action;
  const facts = {
    state,
    action,
    policy: state.ledger.policy,
    grants: liveGrants(state),
    now: Math.max(now, opensAt ?? now),
  };
  const holds = rivalsOf(facts).length > 0 ? [GRANT_OUTSTANDING] : [];
  const most: CoinAmount[] = [];
  if (coin && range) {
    const ceilings = WRITTEN_LIMITS.map(({ code, message, ...limit }) => {
      const ceiling = limit.most(facts, coin) ?? range.most;
      if (ceiling < range.least) holds.push({ code, message: message(coin) });
      return ceiling;
    });
    most.push({ coin, amount: largest([smallest([range.most, ...ceilings])]) });
  }
  return {
    ...authorised,
    most,
    state: holds.length > 0 ? 'held' : authorised.state,
    reasons: [...authorised.reasons, ...holds],
  };
}
