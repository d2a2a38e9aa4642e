import type { CheckVerdict } from '@shadowright/shared';
import { AMOUNT_RULES } from './amount-rules.ts';
import { FOOTPRINT_RULES } from './footprint-rules.ts';
import { LICENCE_RULES } from './licence-rules.ts';
import type { Case, Objection, Rule } from './rule.ts';

export const RULES: readonly Rule[] = [...LICENCE_RULES, ...FOOTPRINT_RULES, ...AMOUNT_RULES];

/** Reasons to stop before the rules can be applied at all. */
export const OBSTACLES = {
  'unreadable-transaction': 'deny',
  'wrong-sender': 'deny',
  'wrong-network': 'deny',
  'already-executed': 'deny',
  'dry-run-failed': 'deny',
  'no-decision': 'ask',
  paused: 'ask',
  'not-watched': 'ask',
  'broken-history': 'ask',
  'chain-unavailable': 'ask',
  'catching-up': 'ask',
} as const satisfies Record<string, Rule['verdict']>;

export function obstacle(code: keyof typeof OBSTACLES, message: string): Objection {
  return { code, verdict: OBSTACLES[code], message };
}

export function objectionsTo(facts: Case): Objection[] {
  return RULES.flatMap(({ code, verdict, objection }) => {
    const message = objection(facts);
    return message ? [{ code, verdict, message }] : [];
  });
}

export function verdictOf(objections: readonly Objection[]): CheckVerdict {
  if (objections.length === 0) return 'allow';
  return objections.some(({ verdict }) => verdict === 'deny') ? 'deny' : 'ask';
}
