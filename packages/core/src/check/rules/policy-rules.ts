import { actionKey } from '../../action.ts';
import { amountOf, largest } from '../../amounts.ts';
import { sameUnderPolicy } from '../../policy.ts';
import { coinName } from '../../text.ts';
import { spentInLastDay } from '../../wallet/spending.ts';
import type { CheckFacts } from '../facts.ts';
import type { Rule } from './rule.ts';

type PolicyFacts = Pick<CheckFacts, 'action' | 'grants' | 'now' | 'policy' | 'state'>;

/** Grants that can still land count as spent. Those for one action exclude each other, and these bytes too. */
function promised({ grants, action: asked, policy }: PolicyFacts, coin: string): bigint {
  const others = grants.filter(({ action }) => !sameUnderPolicy(policy, action, asked));
  const byAction = Map.groupBy(others, ({ action }) => actionKey(action));
  return byAction
    .values()
    .reduce((sum, rivals) => sum + largest(rivals.map(({ spent }) => amountOf(spent, coin))), 0n);
}

interface WrittenLimit extends Omit<Rule, 'objection'> {
  /** The most of a coin that the action may spend now, or undefined if nothing is written for it. */
  most(facts: PolicyFacts, coin: string): bigint | undefined;
  message(coin: string): string;
}

/** The limits that the owner or the operator has written. */
export const WRITTEN_LIMITS: WrittenLimit[] = [
  {
    code: 'over-cap',
    verdict: 'ask',
    most({ policy, action }, coin) {
      const cap = policy.rules[action.category].amountCaps[coin];
      return cap === undefined ? undefined : BigInt(cap);
    },
    message: (coin) => `It spends more ${coinName(coin)} than the policy's cap.`,
  },
  {
    code: 'over-budget',
    verdict: 'ask',
    most(facts, coin) {
      const { action, policy, state, now } = facts;
      const budget = policy.rules[action.category].dailyBudget[coin];
      if (budget === undefined) return undefined;
      return BigInt(budget) - spentInLastDay(state.history.spending, coin, now) - promised(facts, coin);
    },
    message: (coin) => `It would take the last 24 hours' ${coinName(coin)} over the daily budget.`,
  },
];

export const POLICY_RULES: Rule[] = WRITTEN_LIMITS.map(({ code, verdict, most, message }) => ({
  code,
  verdict,
  objection(facts) {
    const over = facts.activity.footprint.spent.find(
      ({ coin, amount }) => amount > (most(facts, coin) ?? amount),
    );
    return over && message(over.coin);
  },
}));
