import type { Footprint } from '../../activity.ts';
import { coinName, plainText, shortId } from '../../text.ts';
import type { Comparison } from './comparison.ts';
import { EXTRA_PAYMENT_RULES } from './extra-payment-rules.ts';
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
  ...EXTRA_PAYMENT_RULES,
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
  ...UNFAMILIAR_RULES,
  POOR_RATE,
];
