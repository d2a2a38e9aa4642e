import { SPENDER_RULES } from '../../allowances/rules.ts';
import {
  HAND_OVER_RULES,
  isOpen,
  nextOpening,
  rulingOfChores,
  TERMS_RULES,
} from '../../chores/hand-over/rules.ts';
import type { CheckVerdict } from '../answer.ts';
import type { CheckFacts } from '../facts.ts';
import { AMOUNT_RULES, GAS_RULES } from './amount-rules.ts';
import { ARGUMENT_RULES } from './argument-rules.ts';
import { FOOTPRINT_RULES } from './footprint-rules.ts';
import { LICENCE_RULES } from './licence-rules.ts';
import { POLICY_RULES } from './policy-rules.ts';
import { POOR_RATE } from './rate-rule.ts';
import { applyRules, type Objection, type Rule } from './rule.ts';
import { SIGNATURE_RULES } from './signature-rules.ts';

/** Whether a transaction is made as its precedents were. */
export const PRECEDENT_RULES: readonly Rule[] = [...FOOTPRINT_RULES, ...ARGUMENT_RULES, ...GAS_RULES];

const CATEGORY_RULES: readonly Rule[] = [
  ...LICENCE_RULES,
  ...SIGNATURE_RULES,
  ...PRECEDENT_RULES,
  ...AMOUNT_RULES,
  ...POLICY_RULES,
];

const CHORE_RULES: readonly Rule[] = [...SIGNATURE_RULES, ...PRECEDENT_RULES, ...POLICY_RULES];

export const RULES: readonly Pick<Rule, 'code' | 'verdict'>[] = [
  ...CATEGORY_RULES,
  ...SPENDER_RULES,
  ...[...HAND_OVER_RULES, ...TERMS_RULES].filter(
    ({ code }) => !CATEGORY_RULES.some((rule) => rule.code === code),
  ),
];

/** What may allow an action, and what it says to this one. */
export interface Authority {
  objections: Objection[];
  /** The handed-over chore that the action belongs to. */
  chore: string | null;
  /** When the open round ends, or null if none is open. */
  closesAt: number | null;
  /** When the next round opens, if that is known. */
  nextOpensAt: number | null;
}

export function authorityFor(facts: CheckFacts): Authority {
  const authority = handOverAuthority(facts) ?? categoryAuthority(facts);
  const { now, state, activity } = facts;
  const toSpender = applyRules(SPENDER_RULES, {
    now,
    activity,
    ledger: state.ledger,
    chore: authority.chore,
  });
  return { ...authority, objections: [...toSpender, ...authority.objections] };
}

function handOverAuthority(facts: CheckFacts): Authority | undefined {
  const ruling = rulingOfChores(facts.state, facts.activity, facts.now);
  if (!ruling) return undefined;
  const { chore, round, steps } = ruling.facts;
  const hasWorstPrice = steps.some(({ worstPrice }) => worstPrice !== null);
  const rules = CHORE_RULES.filter((rule) => !hasWorstPrice || rule !== POOR_RATE);
  return {
    objections: [...ruling.objections, ...applyRules(rules, facts)],
    chore,
    closesAt: round && isOpen(ruling.facts) ? round.closesAt : null,
    nextOpensAt: nextOpening(ruling.facts),
  };
}

function categoryAuthority(facts: CheckFacts): Authority {
  const { round } = facts;
  return {
    objections: applyRules(CATEGORY_RULES, facts),
    chore: null,
    closesAt: round?.left ? round.closesAt : null,
    nextOpensAt: round?.nextOpensAt ?? null,
  };
}

export function verdictOf(objections: readonly Objection[]): CheckVerdict {
  if (objections.length === 0) return 'allow';
  return objections.some(({ verdict }) => verdict === 'deny') ? 'deny' : 'ask';
}
