import type { Category, CoinAmount } from '@shadowright/core';
import { INTENTS, type Intent } from '../protocols/intents.ts';
import type { Evidence, Step } from './evidence.ts';

/** An action before its coins are filled in. */
export interface Finding {
  category: Category;
  verb: string;
  target: string;
  reason: string;
  /** For a swap whose balances do not show what was exchanged for what. */
  exchange?: { sold: CoinAmount; intoCoin: string };
}

export type Rule = (evidence: Evidence) => Finding | undefined;

export function found(intent: Intent, step: Step, detail = ''): Finding {
  return { category: INTENTS[intent], verb: intent, target: step.target, reason: describeStep(step, detail) };
}

export function describeStep({ name, protocol }: Step, detail: string): string {
  return `calls ${name} of ${protocol?.name ?? 'an unlisted package'}${detail}`;
}

/** The call to name as the target when none says what it is for: the first that is not a preparation. */
export function outerStep(steps: Step[]): Step | undefined {
  return (
    steps.find(({ intent }) => intent !== 'prepare' && intent !== 'update price') ??
    steps.find(({ intent }) => intent === 'update price') ??
    steps[0]
  );
}
