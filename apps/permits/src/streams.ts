// The streams that only the permits service reads and writes. `shadowright streams` and the access table see every export.
import { defineNote, type Note } from '@shadowright/bus';
import {
  addressSchema,
  categorySchema,
  licenceStateSchema,
  timeSchema,
  verdictSchema,
} from '@shadowright/core';
import { z } from 'zod';
import { choreSummarySchema } from './chores/summary.ts';

export * from './access/streams.ts';
export * from './allowances/streams.ts';
export * from './chores/streams.ts';
export * from './dry-runs/streams.ts';
export * from './notifications/streams.ts';
export * from './recovery/streams.ts';

const summarySchema = z.object({
  wallet: addressSchema,
  /** Memories plus ledger entries. Of two summaries, the higher is the later. */
  version: z.int(),
  memories: z.int(),
  hits: z.int(),
  agentActs: z.int(),
  calls: z.array(z.boolean()),
  lastActivityAt: timeSchema.nullable(),
  paused: z.boolean(),
  /** Whether granted bytes may still land. */
  hasLiveGrants: z.boolean().default(false),
  /** Only for a wallet that has or had a chore. */
  chores: choreSummarySchema.optional(),
  /** A fingerprint of the operator's policy as this wallet has it. */
  policyFile: z.string(),
  licences: z.array(
    z.object({
      category: categorySchema,
      state: licenceStateSchema,
      memories: z.int(),
      hits: z.int(),
      revocations: z.int(),
      lapse: z.object({ warnsAt: timeSchema, lapsesAt: timeSchema, announced: z.string() }).nullable(),
    }),
  ),
  /** By tenths of stated confidence. */
  callsByConfidence: z.array(z.int()),
  hitsByConfidence: z.array(z.int()),
  verdicts: z.record(verdictSchema, z.int()),
});
export type Summary = z.infer<typeof summarySchema>;

/** Key: wallet. Derived from lessons and the ledger, for lists and metrics. No grant depends on it. */
export const summaries = defineNote('summary', summarySchema);

/** Key: wallet. A short cut to the fold of a wallet's lessons and ledger. `snapshotsOf` gives it its shape. */
export const snapshots = defineNote('snapshot', z.looseObject({}));

export function snapshotsOf<T extends object>(schema: z.ZodType<T>): Note<T> {
  return defineNote(snapshots.kind, schema);
}

/** Key: `sha256(url)`. The position of the last permit event that a webhook answered, and whether with 410. */
export const webhookCursors = defineNote(
  'webhook',
  z.object({ position: z.int(), gone: z.boolean().optional() }),
);

/** Key: `<wallet>.<address>`. What a wallet's owner calls a recipient, or the wallet itself. It outlasts watching. */
export const addressNames = defineNote('name', z.object({ name: z.string() }));
