import {
  addressSchema,
  categorySchema,
  digestSchema,
  policyDocumentSchema,
  timeSchema,
} from '@shadowright/core';
import { z } from 'zod';
import { defineFact } from '../bus/topic.ts';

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

/** Encrypted for permits: whatever would give away a prediction that is still sealed. */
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
  event('policy', {
    policyId: z.string(),
    /** The parts of the operator's file that apply to this wallet, and when that file was read. */
    file: z.array(policyDocumentSchema),
    fileReadAt: timeSchema,
    /** Set through the API, and laid over the file. */
    own: policyDocumentSchema.nullable(),
  }),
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
export const permitEvents = defineFact('permit', permitEventSchema);
