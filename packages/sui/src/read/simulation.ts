import { describeIssues, InputError } from '@shadowright/core';
import { z } from 'zod';
import { effectsSchema, failureOf, readEffects } from './effects.ts';
import type { Execution } from './transaction.ts';
import { readUnsigned } from './unsigned.ts';

/** What to select on `simulateTransaction`, for `readSimulation`. */
export const SIMULATION_FIELDS = `effects {
  status executionError { message } effectsJson balanceChangesJson
  events(first: 50) { nodes { contents { type { repr } json } } }
  transaction { transactionBcs }
}`;

export type SimulationResult =
  | { failure: string }
  | {
      /** Give it to `packagesToResolve` and `classify`. */
      execution: Execution;
      /** The unsigned transaction that was run, in base64, with objects resolved and gas selected. */
      bytes: string;
    };

const answerSchema = z.object({
  effects: effectsSchema.extend({
    transaction: z.object({ transactionBcs: z.string().nullish() }).nullish(),
  }),
});

/** Reads the value of `simulateTransaction { ...SIMULATION_FIELDS }`. Throws `InputError` on an incomplete one. */
export function readSimulation(json: unknown): SimulationResult {
  const parsed = answerSchema.safeParse(json);
  if (!parsed.success) throw new InputError(`not a simulation's result: ${describeIssues(parsed.error)}`);
  const { effects } = parsed.data;
  const failure = failureOf(effects);
  if (failure !== null) return { failure };
  const bytes = effects.transaction?.transactionBcs;
  if (!bytes)
    throw new InputError("not a simulation's result: effects.transaction.transactionBcs is missing");
  const unsigned = readUnsigned(bytes);
  return {
    bytes,
    execution: {
      ...unsigned,
      ...readEffects(effects, unsigned.program, unsigned.sender),
      at: null,
      checkpoint: null,
    },
  };
}
