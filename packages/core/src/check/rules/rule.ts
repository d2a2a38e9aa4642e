import type { Reason } from '../answer.ts';
import type { CheckFacts } from '../facts.ts';

export interface Rule<Facts = CheckFacts> {
  /** Stable: agents may branch on it. */
  code: string;
  /** `ask`: the owner could sign this. `deny`: it does something that its action does not explain. */
  verdict: 'ask' | 'deny';
  /** What is wrong, or nothing. It never says what was predicted. */
  objection(facts: Facts): string | undefined | false;
}

export interface Objection extends Reason {
  verdict: Rule['verdict'];
}

export function applyRules<Facts>(rules: readonly Rule<Facts>[], facts: Facts): Objection[] {
  return rules.flatMap(({ code, verdict, objection }) => {
    const message = objection(facts);
    return message ? [{ code, verdict, message }] : [];
  });
}
