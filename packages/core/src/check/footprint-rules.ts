import type { Footprint } from '../activity.ts';
import { amountOf, largest } from '../amounts.ts';
import { coinName, plainText, shortId } from '../text.ts';
import { ARGUMENT_RULES } from './argument-rules.ts';
import type { Comparison } from './comparison.ts';
import { POOR_RATE } from './rate-rule.ts';
import type { Rule } from './rule.ts';
import { UNFAMILIAR_RULES } from './unfamiliar-rules.ts';

/** Each lets another address sign for the wallet, or spend from it. */
const GRANTS_AUTHORITY = /^0x0+2::(address_alias::|allowance::(new|propose_for_app|issue|rotate_spender)$)/;

function countOut({ objectsOut }: Footprint, { type, to }: Footprint['objectsOut'][number]): number {
  return objectsOut.filter((object) => object.type === type && object.to === to).length;
}

/** Whether the action explains all that the transaction does, going by the owner's own transactions of it. */
export const FOOTPRINT_RULES: Rule<Comparison>[] = [
  {
    code: 'grants-authority',
    verdict: 'deny',
    objection({ activity }) {
      const call = activity.footprint.calls.find((each) => GRANTS_AUTHORITY.test(each));
      return (
        call &&
        `It calls ${plainText(call.replace(/^0x0+/, '0x'))}, which changes who may act for the wallet.`
      );
    },
  },
  {
    code: 'second-recipient',
    verdict: 'deny',
    objection({ activity: { action, footprint } }) {
      const other = footprint.paid.find(({ to, coin }) => to !== action.target || coin !== action.coin);
      return (
        action.category === 'transfer' &&
        other &&
        `It also pays ${coinName(other.coin)} to ${shortId(other.to)}.`
      );
    },
  },
  {
    // A fee that the owner's own transactions paid is part of the action, up to what they paid.
    code: 'paid-elsewhere',
    verdict: 'deny',
    objection({ activity: { action, footprint }, precedents }) {
      const fees = precedents.flatMap((precedent) => precedent.footprint.paid);
      const stray = footprint.paid.find(({ to, coin, amount }) => {
        return (
          amount > largest(fees.filter((fee) => fee.to === to && fee.coin === coin).map((fee) => fee.amount))
        );
      });
      return (
        action.category !== 'transfer' && stray && `It pays ${coinName(stray.coin)} to ${shortId(stray.to)}.`
      );
    },
  },
  {
    code: 'object-leaves',
    verdict: 'deny',
    objection({ activity: { footprint }, precedents }) {
      const slipped = footprint.objectsOut.find((object) => {
        return !precedents.some(
          (precedent) => countOut(precedent.footprint, object) >= countOut(footprint, object),
        );
      });
      return slipped && `An object leaves the wallet: ${coinName(slipped.type)}, ${shortId(slipped.to)}.`;
    },
  },
  {
    // A stake or a position of any size has the same type, so no range, cap or budget could hold it back.
    code: 'sends-object',
    verdict: 'ask',
    objection({ activity: { footprint } }) {
      const sent = footprint.objectsOut.find(({ to }) => to.startsWith('0x'));
      return sent && `It gives away an object, ${coinName(sent.type)}, whose worth cannot be judged.`;
    },
  },
  {
    code: 'other-coin-spent',
    verdict: 'deny',
    objection({ activity: { action, footprint }, precedents }) {
      const extra = footprint.spent.find(({ coin, amount }) => {
        const usual = largest(precedents.map((precedent) => amountOf(precedent.footprint.spent, coin)));
        return coin === action.coin ? precedents.length > 0 && usual === 0n : amount > usual;
      });
      return extra && `It spends ${coinName(extra.coin)} that the action does not explain.`;
    },
  },
  ...UNFAMILIAR_RULES,
  ...ARGUMENT_RULES,
  POOR_RATE,
];
