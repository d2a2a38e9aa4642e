import { AMOUNT_RULES } from './amount-rules.ts';
import type { CheckVerdict } from './answer.ts';
import type { CheckFacts } from './facts.ts';
import { FOOTPRINT_RULES } from './footprint-rules.ts';
import { LICENCE_RULES } from './licence-rules.ts';
import { applyRules, type Objection, type Rule } from './rule.ts';

export const RULES: readonly Rule[] = [...LICENCE_RULES, ...FOOTPRINT_RULES, ...AMOUNT_RULES];

export function objectionsTo(facts: CheckFacts): Objection[] {
  return applyRules(RULES, facts);
}

export function verdictOf(objections: readonly Objection[]): CheckVerdict {
  if (objections.length === 0) return 'allow';
  return objections.some(({ verdict }) => verdict === 'deny') ? 'deny' : 'ask';
}
