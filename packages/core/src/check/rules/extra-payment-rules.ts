import type { Footprint } from '../../activity.ts';
import { amountOf, largest, mostOf } from '../../amounts.ts';
import { coinName, shortId } from '../../text.ts';
import type { Comparison } from './comparison.ts';
import type { Rule } from './rule.ts';

/** Money that leaves besides the action's own amount, such as a fee, with what each precedent paid in the same way. */
interface Extra {
  /** Such as "pays USDC to 0x12…34". */
  description: string;
  amount: bigint;
  usual: bigint[];
}

function extraPayments({ activity: { action, footprint }, precedents }: Comparison): Extra[] {
  const paidTo = (recipient: string, { paid }: Footprint) => paid.filter(({ to }) => to === recipient);
  return footprint.paid
    .filter(({ to, coin }) => action.category !== 'transfer' || to !== action.target || coin !== action.coin)
    .map(({ to, coin, amount }) => ({
      description: `pays ${coinName(coin)} to ${shortId(to)}`,
      amount,
      // Under a policy that joins recipients, a precedent's own payment may have gone to this address.
      usual: precedents.map((precedent) =>
        precedent.action.category === 'transfer' &&
        precedent.action.target === to &&
        precedent.action.coin === coin
          ? 0n
          : amountOf(paidTo(to, precedent.footprint), coin),
      ),
    }));
}

function extraCoins({ activity: { action, footprint }, precedents }: Comparison): Extra[] {
  return footprint.spent.flatMap(({ coin, amount }) => {
    const usual = precedents.map((precedent) => amountOf(precedent.footprint.spent, coin));
    // The action's own coin is for the rules about amounts, unless the owner only ever received it.
    const isOwnCoin = coin === action.coin && (precedents.length === 0 || largest(usual) > 0n);
    return isOwnCoin ? [] : [{ description: `spends ${coinName(coin)}`, amount, usual }];
  });
}

function isUnusual({ amount, usual }: Extra): boolean {
  return amount > mostOf(usual);
}

function isUnexplained(extra: Extra): boolean {
  return isUnusual(extra) && extra.amount > largest(extra.usual);
}

/** A fee that the owner's own transactions pay is part of the action. What the owner paid only once needs the owner. */
export const EXTRA_PAYMENT_RULES: Rule<Comparison>[] = [
  {
    code: 'second-recipient',
    verdict: 'deny',
    objection(facts) {
      const extra = facts.activity.action.category === 'transfer' && extraPayments(facts).find(isUnexplained);
      return extra && `It also ${extra.description}.`;
    },
  },
  {
    code: 'paid-elsewhere',
    verdict: 'deny',
    objection(facts) {
      const extra = facts.activity.action.category !== 'transfer' && extraPayments(facts).find(isUnexplained);
      return extra && `It ${extra.description}.`;
    },
  },
  {
    code: 'other-coin-spent',
    verdict: 'deny',
    objection(facts) {
      const extra = extraCoins(facts).find(isUnexplained);
      return extra && `It ${extra.description} that the action does not explain.`;
    },
  },
  {
    code: 'unusual-fee',
    verdict: 'ask',
    objection(facts) {
      const extra = [...extraPayments(facts), ...extraCoins(facts)].find(
        (each) => isUnusual(each) && !isUnexplained(each),
      );
      return extra && `It ${extra.description}, and the owner did so with this much only once.`;
    },
  },
];
