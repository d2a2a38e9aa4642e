import { canOnlyOneLand, type Grant } from '../../ledger/grant.ts';
import { sameUnderPolicy } from '../../policy.ts';
import { describeDuration } from '../../text.ts';
import type { CheckFacts } from '../facts.ts';
import type { Rule } from './rule.ts';

/** Bounds what an agent that never submits can pile up. */
const MAX_RIVALS = 16;
/** The gateway's head may lag the clock, but a head that is far ahead means that the clock is wrong. */
const MAX_CLOCK_LAG_MS = 60_000;

/** Grants for other bytes of the same action that can still land. */
export function rivalsOf({
  grants,
  policy,
  action,
}: Pick<CheckFacts, 'grants' | 'policy' | 'action'>): Grant[] {
  return grants.filter((grant) => sameUnderPolicy(policy, grant.action, action));
}

export function objectionToClock(chainTime: number, clockTime: number): string | false {
  return (
    chainTime - clockTime > MAX_CLOCK_LAG_MS &&
    `This server's clock is ${describeDuration(chainTime - clockTime)} behind the chain's. Its operator must set it.`
  );
}

/** A signature outlives its grant. No approval lifts these. */
export const SIGNATURE_RULES: Rule[] = [
  {
    code: 'grant-outstanding',
    verdict: 'ask',
    objection(facts) {
      const rivals = rivalsOf(facts);
      // Two signed transactions on one coin can lock it until the epoch ends, so a fresh grant gets time to be used.
      const fresh = rivals.find(({ expiresAt }) => expiresAt > facts.clockTime);
      if (fresh) {
        return `Other bytes for this action were just granted. Use those, or wait ${describeDuration(fresh.expiresAt - facts.clockTime)}.`;
      }
      return (
        (rivals.length >= MAX_RIVALS ||
          rivals.some((rival) => !canOnlyOneLand(rival, facts.bytes, facts.ownedRefs))) &&
        'Other bytes for this action were granted, and can still land. Use those, or have the owner cancel them.'
      );
    },
  },
  {
    code: 'wrong-clock',
    verdict: 'ask',
    objection: ({ now, clockTime }) => objectionToClock(now, clockTime),
  },
];
