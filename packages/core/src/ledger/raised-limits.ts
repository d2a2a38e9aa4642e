import { z } from 'zod';
import { CATEGORIES, type Category, categorySchema } from '../action.ts';
import type { Policy, Rules } from '../policy.ts';

/** What a `policy` event that is `raised` keeps encrypted, besides the policy. */
export const raisedDetailsSchema = z.object({ raised: z.array(categorySchema) });

type Amounts = Rules['amountCaps'];

const allowsMore = (before: Amounts, after: Amounts): boolean =>
  Object.entries(before).some(
    ([coin, most]) => after[coin] === undefined || BigInt(after[coin]) > BigInt(most),
  );

/** For each rule, the change that lets an agent do more. */
const LOOSER: Record<keyof Rules, (before: Rules, after: Rules) => boolean> = {
  never: (before, after) => before.never && !after.never,
  minMemories: (before, after) => after.minMemories < before.minMemories,
  window: (before, after) => after.window - after.hitsNeeded > before.window - before.hitsNeeded,
  hitsNeeded: (before, after) => after.hitsNeeded < before.hitsNeeded,
  probation: (before, after) => after.probation < before.probation,
  confidence: (before, after) => after.confidence < before.confidence,
  liveOnly: (before, after) => before.liveOnly && !after.liveOnly,
  amountCaps: (before, after) => allowsMore(before.amountCaps, after.amountCaps),
  dailyBudget: (before, after) => allowsMore(before.dailyBudget, after.dailyBudget),
  lapseDays: (before, after) => after.lapseDays > before.lapseDays,
};

/** The categories in which the new policy may allow something that the old one did not. */
export function raisedLimits(before: Policy, after: Policy): Category[] {
  const joinsMore = after.sameRecipient.some(
    (group) => !before.sameRecipient.some((known) => group.every((address) => known.includes(address))),
  );
  return CATEGORIES.filter((category) => {
    const [was, is] = [before.rules[category], after.rules[category]];
    if (is.never) return false;
    return (
      (category === 'transfer' && joinsMore) || Object.values(LOOSER).some((isLooser) => isLooser(was, is))
    );
  });
}
