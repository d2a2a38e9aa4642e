import type { Activity } from '../activity.ts';
import type { Reason } from '../check/answer.ts';
import type { Rule } from '../check/rules/rule.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { describeDuration } from '../text.ts';
import { spendableFrom } from './allowance.ts';
import { allowanceOf, unsignedLimits } from './standing.ts';

export interface SpenderFacts {
  now: number;
  ledger: Ledger;
  activity: Activity;
  /** The handed-over chore that the action belongs to. */
  chore: string | null;
}

export const UNSIGNED: Reason = {
  code: 'allowance-unsigned',
  message: 'The hand-over counts once its allowance is on chain. The owner has yet to sign it.',
};

/** Sui knows nothing of recipients or purposes, so these hold a spender to them. They apply under every authority. */
export const SPENDER_RULES: Rule<SpenderFacts>[] = [
  {
    code: 'wrong-allowance',
    verdict: 'deny',
    objection: ({ activity: { allowance }, chore, ledger, now }) =>
      allowance !== undefined &&
      (chore === null || allowanceOf(ledger, chore, now)?.id !== allowance.id) &&
      'This allowance is not the one that a running hand-over gives for this action.',
  },
  {
    code: 'stays-with-spender',
    verdict: 'deny',
    objection({ activity: { allowance, footprint } }) {
      const holders = [...footprint.paid, ...footprint.objectsOut].map(({ to }) => to);
      return (
        allowance !== undefined &&
        [...holders, ...footprint.namedAddresses].includes(allowance.spender) &&
        'Something would stay with the spender. All that is not paid out must reach the owner.'
      );
    },
  },
  {
    code: 'spender-only',
    verdict: 'ask',
    objection({ activity, chore, ledger, now }) {
      if (activity.allowance || chore === null) return false;
      if (unsignedLimits(ledger, chore, now)) return UNSIGNED.message;
      return (
        !!allowanceOf(ledger, chore, now) &&
        "This chore is paid through its allowance, and not with the wallet's key."
      );
    },
  },
];

/** Why Sui would refuse a spender this amount for the chore now, or null. It spares the agenda a dry run. */
export function whyNotSpendable(ledger: Ledger, chore: string, amount: bigint, now: number): Reason | null {
  const allowance = allowanceOf(ledger, chore, now);
  if (!allowance) return UNSIGNED;
  const from = spendableFrom(allowance, amount, now);
  if (from === now) return null;
  const message =
    from === null
      ? 'The allowance has too little left for this round.'
      : `The allowance's rate limit makes room for this round in ${describeDuration(from - now)}.`;
  return { code: 'allowance-limit', message };
}
