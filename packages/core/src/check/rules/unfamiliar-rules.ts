import { normalizeSuiAddress } from '@mysten/sui/utils';
import type { Footprint } from '../../activity.ts';
import { plainText, shortId } from '../../text.ts';
import { type Comparison, functionOf } from './comparison.ts';
import type { Rule } from './rule.ts';

const CLOCK = normalizeSuiAddress('0x6');

/** The first of the activity's items that no precedent has. Without a precedent, `no-precedent` objects instead. */
function firstNew(
  { activity, precedents }: Comparison,
  itemsOf: (footprint: Footprint) => string[],
): string | undefined {
  if (precedents.length === 0) return undefined;
  const used = new Set(precedents.flatMap(({ footprint }) => itemsOf(footprint)));
  return itemsOf(activity.footprint).find((item) => !used.has(item));
}

/** Whether it calls, uses and names only what the owner did for this action. */
export const UNFAMILIAR_RULES: Rule<Comparison>[] = [
  {
    code: 'unfamiliar-call',
    verdict: 'ask',
    objection(facts) {
      const call = firstNew(facts, ({ calls }) => calls.map(functionOf));
      return call && `It calls ${plainText(call)}, which the owner did not for this action.`;
    },
  },
  {
    code: 'unfamiliar-object',
    verdict: 'ask',
    objection(facts) {
      const anyWillDo = [CLOCK, ...(facts.activity.footprint.inputs?.varyingObjects ?? [])];
      const shared = firstNew(facts, ({ sharedObjects }) =>
        sharedObjects.filter((id) => !anyWillDo.includes(id)),
      );
      if (shared)
        return `It uses the pool or vault ${shortId(shared)}, which the owner did not for this action.`;
      const precedents = facts.precedents.filter(({ footprint }) => footprint.inputs);
      const owned = firstNew({ ...facts, precedents }, ({ inputs }) => inputs?.ownedObjects ?? []);
      return (
        owned && `It uses the wallet's object ${shortId(owned)}, which the owner did not for this action.`
      );
    },
  },
  {
    // A contract can credit a position to someone else without any balance showing it.
    code: 'unfamiliar-address',
    verdict: 'ask',
    objection(facts) {
      const { target } = facts.activity.action;
      const address = firstNew(facts, ({ namedAddresses }) =>
        namedAddresses.filter((named) => named !== target),
      );
      return address && `It names ${shortId(address)} in a call, which the owner did not for this action.`;
    },
  },
];
