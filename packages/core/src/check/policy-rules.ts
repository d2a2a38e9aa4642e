import { actionKey } from '../action.ts';
import { amountOf, largest } from '../amounts.ts';
import { sameUnderPolicy } from '../policy.ts';
import { coinName } from '../text.ts';
import { spentInLastDay } from '../wallet/spending.ts';
import type { CheckFacts } from './facts.ts';
import type { Rule } from './rule.ts';

/** Grants that can still land count as spent. Those for one action exclude each other, and these bytes too. */
function promised({ grants, activity, policy }: CheckFacts, coin: string): bigint {
  const others = grants.filter(({ action }) => !sameUnderPolicy(policy, action, activity.action));
  const byAction = Map.groupBy(others, ({ action }) => actionKey(action));
  return byAction
    .values()
    .reduce((sum, rivals) => sum + largest(rivals.map(({ spent }) => amountOf(spent, coin))), 0n);
}

/** The limits that the owner or the operator has written. */
export const POLICY_RULES: Rule[] = [
  {
    code: 'over-cap',
    verdict: 'ask',
    objection({ activity: { action, footprint }, policy }) {
      const caps = policy.rules[action.category].amountCaps;
      const over = footprint.spent.find(({ coin, amount }) => amount > BigInt(caps[coin] ?? amount));
      return over && `It spends more ${coinName(over.coin)} than the policy's cap.`;
    },
  },
  {
    code: 'over-budget',
    verdict: 'ask',
    objection(facts) {
      const { activity, policy, state, now } = facts;
      const budgets = policy.rules[activity.action.category].dailyBudget;
      const over = activity.footprint.spent.find(({ coin, amount }) => {
        const total = spentInLastDay(state.history.spending, coin, now) + promised(facts, coin) + amount;
        return total > BigInt(budgets[coin] ?? total);
      });
      return over && `It would take the last 24 hours' ${coinName(over.coin)} over the daily budget.`;
    },
  },
];
