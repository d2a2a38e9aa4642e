import { z } from 'zod';
import { actionSchema } from '../../action.ts';
import type { CoinAmount } from '../../activity.ts';
import { amountOf, largest } from '../../amounts.ts';
import { addressSchema, amountSchema, timeSchema } from '../../primitives.ts';
import { dueAtOf, roundAt, scheduleSchema } from '../calendar/schedule.ts';

const stepTermsSchema = z.object({
  action: actionSchema,
  /** Of two recipients in turn, 0 is paid in even rounds and 1 in odd ones. Null for every round. */
  turn: z.int().nullable(),
  /** Whether the owner also does it outside this chore. By itself it then says nothing about a round. */
  shared: z.boolean(),
  /** `range`: the agent names the amount. `none`: the step spends nothing. */
  kind: z.enum(['fixed', 'range', 'proceeds', 'none']),
  limits: z.object({ least: amountSchema, most: amountSchema }).nullable(),
  usual: amountSchema.nullable(),
  /** For `proceeds`, the step that brings them in. */
  proceedsOf: z.int().nullable(),
  /** A swap must get at least `get` for each `pay`. */
  worstPrice: z.object({ pay: amountSchema, get: amountSchema }).nullable(),
  /** The owner's latest memories of this step, oldest first. Its bytes are rebuilt from them. */
  precedents: z.array(z.int()),
});
export type StepTerms = z.infer<typeof stepTermsSchema>;

/** What a hand-over allows. Only the owner changes it. */
export const termsSchema = z.object({
  steps: z.array(stepTermsSchema),
  schedule: scheduleSchema,
  timeZone: z.string(),
  endsAt: timeSchema,
  /** Null leaves it to the policy. */
  hitsNeeded: z.int().nullable(),
  /** The agent's own address, which pays through an allowance. Without one, the agent needs the wallet's key. */
  spender: addressSchema.optional(),
});
export type Terms = z.infer<typeof termsSchema>;

export interface NumberedStep extends StepTerms {
  index: number;
}

export function stepsOfRound({ steps }: Terms, round: number): NumberedStep[] {
  return steps.flatMap((step, index) =>
    step.turn === null || step.turn === (round & 1) ? { ...step, index } : [],
  );
}

/** The number of the first round that is due at the end or later, and so is not allowed. */
export function roundAfterLast(terms: Terms): number {
  const nearest = roundAt(terms, terms.endsAt);
  return dueAtOf(terms, nearest) < terms.endsAt ? nearest + 1 : nearest;
}

function mostSpentIn(terms: Terms, round: number): CoinAmount[] {
  return stepsOfRound(terms, round).flatMap(({ kind, limits, action: { coin } }) =>
    kind !== 'none' && limits && coin ? { coin, amount: limits.most } : [],
  );
}

export interface Cost {
  rounds: number;
  mostPerRound: CoinAmount[];
  worstCase: CoinAmount[];
}

/** The most that the rounds from `round` to the end can take from the wallet, gas apart. */
export function costFrom(terms: Terms, round: number): Cost {
  const rounds = Math.max(0, roundAfterLast(terms) - round);
  const [first, second] = [mostSpentIn(terms, round), mostSpentIn(terms, round + 1)];
  const byCoin = (combine: (first: bigint, second: bigint) => bigint): CoinAmount[] =>
    [...new Set([...first, ...second].map(({ coin }) => coin))].map((coin) => ({
      coin,
      amount: combine(amountOf(first, coin), amountOf(second, coin)),
    }));
  return {
    rounds,
    mostPerRound: byCoin((a, b) => largest([a, b])),
    worstCase: byCoin((a, b) => a * BigInt(rounds - (rounds >> 1)) + b * BigInt(rounds >> 1)),
  };
}
