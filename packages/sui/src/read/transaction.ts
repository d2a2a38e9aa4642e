import { type Activity, describeIssues, digestSchema, InputError } from '@shadowright/core';
import { z } from 'zod';
import { type Effects, effectsSchema, failureOf, NO_EFFECTS, readEffects } from './effects.ts';
import { address, integer, listOf } from './fields.ts';
import { type Program, programSchema } from './program.ts';

/** The sender of Sui's own transactions. */
const NOBODY = `0x${'0'.repeat(64)}`;
const ZONED_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/;
const PROGRAMMABLE = 'PROGRAMMABLE_TRANSACTION';

/** A transaction and what it did, on chain or in a simulation. Addresses and types are normalised. */
export interface Execution extends Effects {
  digest: string;
  sender: string;
  /** Unix milliseconds; null in a simulation. */
  at: number | null;
  checkpoint: number | null;
  /** Null for a system transaction. */
  program: Program | null;
  gasOwner: string;
  gasBudget: bigint;
  /** Empty where gas came from an address balance. */
  gasCoins: string[];
  /** Set where a spender's transaction is read as its funder's. */
  allowance?: Activity['allowance'];
}

export interface SuiTransaction extends Execution {
  at: number;
  checkpoint: number;
}

const nodeSchema = z.compile(
  z.object({
    digest: digestSchema,
    transactionJson: z.object({
      sender: address.default(NOBODY),
      kind: z.object({ kind: z.string().optional(), programmableTransaction: programSchema.optional() }),
      gasPayment: z
        .object({
          owner: address.optional(),
          budget: integer.default(0n),
          objects: listOf(z.object({ objectId: address })),
        })
        .optional(),
    }),
    effects: effectsSchema.extend({
      timestamp: z
        .string()
        .regex(ZONED_TIME, 'expected a time with its zone, such as 2026-01-31T12:00:00Z')
        .transform(Date.parse)
        .pipe(z.int('expected a time that exists').nonnegative()),
      checkpoint: z.object({ sequenceNumber: integer.transform(Number).pipe(z.int().nonnegative()) }),
    }),
  }),
);

/**
 * Reads a `Transaction` node of Sui's GraphQL, selected as in docs/api.md.
 * Fields and variants that it does not know are tolerated; a missing or malformed one is an `InputError`.
 */
export function readTransaction(json: unknown): SuiTransaction {
  const parsed = nodeSchema.safeParse(json);
  if (!parsed.success) throw new InputError(`not a Sui GraphQL transaction: ${describeIssues(parsed.error)}`);
  const { digest, transactionJson, effects } = parsed.data;
  const { sender, kind, gasPayment } = transactionJson;
  const program = sender === NOBODY ? undefined : kind.programmableTransaction;
  if (!kind.programmableTransaction && sender !== NOBODY && (kind.kind ?? PROGRAMMABLE) === PROGRAMMABLE) {
    throw new InputError('transactionJson.kind.programmableTransaction is missing');
  }
  return {
    digest,
    sender,
    at: effects.timestamp,
    checkpoint: effects.checkpoint.sequenceNumber,
    program: program ?? null,
    gasOwner: gasPayment?.owner ?? sender,
    gasBudget: gasPayment?.budget ?? 0n,
    gasCoins: gasPayment?.objects.map(({ objectId }) => objectId) ?? [],
    ...(program ? readEffects(effects, program, sender) : { failure: failureOf(effects), ...NO_EFFECTS }),
  };
}
