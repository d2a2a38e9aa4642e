import { AMOUNT_RULES, GAS_RULES } from './amount-rules.ts';
import type { CheckVerdict } from './answer.ts';
import { ARGUMENT_RULES } from './argument-rules.ts';
import type { CheckFacts } from './facts.ts';
import { FOOTPRINT_RULES } from './footprint-rules.ts';
import { LICENCE_RULES } from './licence-rules.ts';
import { POLICY_RULES } from './policy-rules.ts';
import type { Objection, Rule } from './rule.ts';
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

export const RULES: readonly Rule[] = CATEGORY_RULES;

/** What may allow an action. */
export interface Authority {
  rules: readonly Rule[];
  /** The handed-over chore that the action belongs to. */
  chore: string | null;
  /** When the open round ends, or null if none is open. */
  closesAt: number | null;
  /** When the next round opens, if that is known. */
  nextOpensAt: number | null;
}

export function authorityFor({ round }: CheckFacts): Authority {
  return {
    rules: CATEGORY_RULES,
    chore: null,
    closesAt: round?.left ? round.closesAt : null,
    nextOpensAt: round?.nextOpensAt ?? null,
  };
}

export function verdictOf(objections: readonly Objection[]): CheckVerdict {
  if (objections.length === 0) return 'allow';
  return objections.some(({ verdict }) => verdict === 'deny') ? 'deny' : 'ask';
}
