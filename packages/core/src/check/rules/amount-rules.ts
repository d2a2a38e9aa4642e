import { sameAction } from '../../action.ts';
import { secondLargest } from '../../amounts.ts';
import { sizeOf } from '../../wallet/action-record.ts';
import type { CheckFacts } from '../facts.ts';
import { learnedLimits } from '../limits.ts';
import { isProceeds } from '../precedent.ts';
import type { Rule } from './rule.ts';

/** Gas budgets are estimates that wallets pad differently, so the owner's may be doubled. */
const GAS_MARGIN = 2n;

/** Whether it spends what the step before brought in, as the owner mostly does after that same step. */
function passesOnProceeds({ activity, precedents, stepBefore }: CheckFacts): boolean {
  if (!stepBefore || !isProceeds(activity, stepBefore.footprint.received)) return false;
  const alike = precedents.filter(
    ({ proceedsOf }) => proceedsOf && sameAction(proceedsOf, stepBefore.action),
  );
  return alike.length * 2 > precedents.length;
}

/** Whether the amounts are like the owner's own. */
export const AMOUNT_RULES: Rule[] = [
  {
    code: 'unusual-amount',
    verdict: 'ask',
    objection(facts) {
      const { activity, record, round } = facts;
      // How much there is to claim is not the agent's choice.
      if (activity.action.category === 'claim' && activity.footprint.spent.length === 0) return false;
      if (!record?.rounds.length || passesOnProceeds(facts)) return false;
      const { least, most, mostInRound } = learnedLimits(record);
      const size = sizeOf(activity);
      if (size < least || size > most) {
        return "The amount is outside the owner's recent range, and is not the proceeds of the step before.";
      }
      return (
        !!round?.left &&
        round.moved + size > mostInRound &&
        "It would make this round larger than the owner's."
      );
    },
  },
];

export const GAS_RULES: Rule<Pick<CheckFacts, 'activity' | 'precedents'>>[] = [
  {
    code: 'gas-budget',
    verdict: 'ask',
    objection: ({ activity, precedents }) =>
      precedents.length > 0 &&
      activity.footprint.gasBudget >
        GAS_MARGIN * secondLargest(precedents.map(({ footprint }) => footprint.gasBudget)) &&
      "The gas budget is over twice the owner's for this action.",
  },
];
