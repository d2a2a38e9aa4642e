import { defineFact, defineNote, type Note } from '@shadowright/bus';
import {
  addressSchema,
  categorySchema,
  digestSchema,
  licenceStateSchema,
  timeSchema,
} from '@shadowright/core';
import { z } from 'zod';

export const verdictSchema = z.enum(['allow', 'ask', 'deny']);
export type CheckVerdict = z.infer<typeof verdictSchema>;

export const reasonSchema = z.object({ code: z.string(), message: z.string() });
export type Reason = z.infer<typeof reasonSchema>;

function event<const Name extends string, Shape extends z.ZodRawShape>(name: Name, data: Shape) {
  return z.object({
    specversion: z.literal('1.0'),
    /** `<wallet>.<entry>` */
    id: z.string(),
    /** `/shadowright/<network>` */
    source: z.string(),
    type: z.literal(`shadowright.permit.${name}`),
    subject: addressSchema,
    time: z.iso.datetime(),
    datacontenttype: z.literal('application/json'),
    data: z.object({
      wallet: addressSchema,
      /** This event's place in the wallet's ledger: 1, 2, … without gaps. */
      entry: z.int().positive(),
      /** How many memories had been judged. */
      seq: z.int().nonnegative(),
      ...data,
    }),
  });
}

const category = categorySchema;

/** Encrypted for permits: what would give away a sealed prediction, and the owner's policy. */
const encrypted = z.string();

/** An entry in a wallet's ledger, as a CloudEvent. */
export const permitEventSchema = z.discriminatedUnion('type', [
  event('unlocked', { category }),
  /** Back to `locked`, which only a new policy or predictor, or a broken history, brings about. */
  event('locked', { category }),
  event('licensed', { category }),
  event('revoked', { category, cause: z.enum(['miss', 'policy', 'predictor', 'broken-history']) }),
  event('lapsing', { category, lapsesAt: timeSchema }),
  event('lapsed', { category }),
  event('revived', { category }),
  event('renewed', {}),
  event('paused', { cause: z.enum(['owner', 'restore', 'import']) }),
  event('resumed', {}),
  event('policy', { policyId: z.string(), encrypted }),
  event('dry-run', { encrypted }),
  event('check', {
    verdict: verdictSchema,
    digest: digestSchema.nullable(),
    codes: z.array(z.string()),
    encrypted,
  }),
]);
export type PermitEvent = z.infer<typeof permitEventSchema>;

/** Key: `<wallet>.<entry>`. One ordered ledger per wallet: the permit events, and the audit trail. */
export const permitEvents = { ...defineFact('ledger', permitEventSchema), announcedAs: 'permit' };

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
  /** A fingerprint of the operator's policy as this wallet has it. */
  policyFile: z.string(),
  licences: z.array(
    z.object({
      category,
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

/** Key: wallet. A short cut to the fold of a wallet's lessons and ledger. Its shape is permits' own affair. */
export const snapshots = defineNote('snapshot', z.looseObject({}));

export function snapshotsOf<T extends object>(schema: z.ZodType<T>): Note<T> {
  return defineNote(snapshots.kind, schema);
}

/** Key: `sha256(url)`. The position of the last permit event that a webhook accepted. */
export const webhookCursors = defineNote('webhook', z.object({ position: z.int() }));

/** Key: wallet. Someone stopped watching it, so `WATCH` must not start it again. */
export const unwatched = defineNote('unwatched', z.object({ wallet: addressSchema }));
