import { amountOf, largest } from '../amounts.ts';
import { coinName } from '../text.ts';
import { dayOf } from '../wallet/history.ts';
import type { CheckFacts } from './facts.ts';
import { isProceeds } from './precedent.ts';
import type { Rule } from './rule.ts';

/** Gas budgets are estimates that wallets pad differently, so the owner's largest may be doubled. */
const GAS_ALLOWANCE = 2n;

function isUsualAmount({ activity, precedents, proceeds }: CheckFacts): boolean {
  // How much there is to claim is not the agent's choice.
  if (activity.action.category === 'claim' && activity.footprint.spent.length === 0) return true;
  if (isProceeds(activity, proceeds) && precedents.some(({ passedOnProceeds }) => passedOnProceeds))
    return true;
  const amount = activity.amount ?? 0n;
  const amounts = precedents.map((precedent) => precedent.amount ?? 0n);
  return amounts.some((usual) => usual <= amount) && amounts.some((usual) => usual >= amount);
}

/** The owner's own spending, and every grant: a signature outlives its grant, so an unused one stays charged. */
function spentToday({ spending, grants, now }: CheckFacts, coin: string): bigint {
  const byOwner = spending[coin]?.find(({ day }) => day === dayOf(now))?.amount ?? 0n;
  const granted = grants.flatMap(({ at, spent }) => (dayOf(at) >= dayOf(now) ? spent : []));
  return byOwner + amountOf(granted, coin);
}

/** Whether it is the size of thing that the owner does. */
export const AMOUNT_RULES: Rule[] = [
  {
    code: 'unusual-amount',
    verdict: 'ask',
    objection: (facts) =>
      facts.precedents.length > 0 &&
      !isUsualAmount(facts) &&
      "The amount is outside the owner's recent range, and is not the proceeds of the step before.",
  },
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
      const budgets = facts.policy.rules[facts.activity.action.category].dailyBudget;
      const over = facts.activity.footprint.spent.find(({ coin, amount }) => {
        const budget = budgets[coin] ?? largest(facts.spending[coin]?.map((day) => day.amount) ?? []);
        return spentToday(facts, coin) + amount > BigInt(budget);
      });
      return over && `It would take today's ${coinName(over.coin)} over the daily budget.`;
    },
  },
  {
    code: 'gas-budget',
    verdict: 'ask',
    objection: ({ activity, precedents }) =>
      precedents.length > 0 &&
      activity.footprint.gasBudget >
        GAS_ALLOWANCE * largest(precedents.map(({ footprint }) => footprint.gasBudget)) &&
      "The gas budget is over twice the owner's for this action.",
  },
];
