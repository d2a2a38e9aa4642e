import type { Footprint } from '../activity.ts';
import { amountOf, largest } from '../amounts.ts';
import { coinName, plainText, shortId } from '../text.ts';
import type { CheckFacts } from './facts.ts';
import type { Rule } from './rule.ts';

/** How far the rate may fall below the owner's last, in percent. */
const RATE_TOLERANCE = 10n;

function neverUsed(
  { activity, precedents }: CheckFacts,
  list: 'calls' | 'sharedObjects' | 'namedAddresses',
): string[] {
  // Without a precedent there is nothing to compare with, and `no-precedent` says so.
  if (precedents.length === 0) return [];
  return activity.footprint[list].filter(
    (item) => !precedents.some(({ footprint }) => footprint[list].includes(item)),
  );
}

function countOut({ objectsOut }: Footprint, { type, to }: Footprint['objectsOut'][number]): number {
  return objectsOut.filter((object) => object.type === type && object.to === to).length;
}

/** Whether the action explains all that the transaction does, going by the owner's own transactions of it. */
export const FOOTPRINT_RULES: Rule[] = [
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
  {
    code: 'unfamiliar-call',
    verdict: 'ask',
    objection(facts) {
      const [call] = neverUsed(facts, 'calls');
      return call && `It calls ${plainText(call)}, which the owner did not for this action.`;
    },
  },
  {
    code: 'unfamiliar-object',
    verdict: 'ask',
    objection(facts) {
      const [object] = neverUsed(facts, 'sharedObjects');
      return (
        object && `It uses the pool or vault ${shortId(object)}, which the owner did not for this action.`
      );
    },
  },
  {
    // A contract can credit a position to someone else without any balance showing it.
    code: 'unfamiliar-address',
    verdict: 'ask',
    objection(facts) {
      const address = neverUsed(facts, 'namedAddresses').find(
        (named) => named !== facts.activity.action.target,
      );
      return address && `It names ${shortId(address)} in a call, which the owner did not for this action.`;
    },
  },
  {
    code: 'poor-rate',
    verdict: 'ask',
    objection({ activity: { action, footprint }, precedents }) {
      const last = precedents.at(-1)?.footprint;
      if (!last) return false;
      const spent = amountOf(footprint.spent, action.coin);
      const lastSpent = amountOf(last.spent, action.coin);
      const poor = last.received.find(({ coin, amount }) => {
        const isUsualReturn = precedents.every(
          (precedent) => amountOf(precedent.footprint.received, coin) > 0n,
        );
        const received = amountOf(footprint.received, coin);
        return isUsualReturn && received * lastSpent * 100n < amount * spent * (100n - RATE_TOLERANCE);
      });
      return (
        poor &&
        `It gets over ${RATE_TOLERANCE}% less ${coinName(poor.coin)} for its money than the owner last did.`
      );
    },
  },
];
