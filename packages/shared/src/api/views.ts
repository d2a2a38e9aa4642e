import {
  actionSchema,
  categorySchema,
  reasonSchema,
  timeSchema,
  timingSchema,
  verdictSchema,
} from '@shadowright/core';
import { z } from 'zod';

export const actionViewSchema = actionSchema.extend({
  /** Such as "swap USDC for SUI at Cetus". Unknown targets are shortened to `0x1234…abcd`. */
  text: z.string(),
});
export type ActionView = z.infer<typeof actionViewSchema>;

export const amountViewSchema = z.object({
  coin: z.string(),
  /** In the coin's smallest unit; negative for a loss. */
  amount: z.string(),
  /** Such as "-12.5 SUI". */
  text: z.string(),
});
export type AmountView = z.infer<typeof amountViewSchema>;

export const memoryViewSchema = z.object({
  seq: z.int(),
  at: timeSchema,
  digest: z.string(),
  hash: z.string(),
  verdict: z.enum(['hit', 'miss', 'agent']),
  /** The licences that this miss cost. */
  revoked: z.array(categorySchema),
  timing: timingSchema,
  predicted: z
    .object({ action: actionViewSchema, confidence: z.number(), reasons: z.array(z.string()) })
    .nullable(),
  action: actionViewSchema,
  amount: amountViewSchema.nullable(),
  lesson: z.string(),
  /** `off` where Walrus Memory is not configured. */
  walrus: z.enum(['stored', 'pending', 'off']),
  blobId: z.string().nullable(),
});
export type MemoryView = z.infer<typeof memoryViewSchema>;

export const dryRunViewSchema = z.object({
  /** The decision that it rehearses. */
  seq: z.int(),
  at: timeSchema,
  outcome: z.enum(['would-succeed', 'would-fail', 'owner-must-sign']),
  /** "Would have done …", or why not. */
  summary: z.string(),
  action: actionViewSchema,
  balanceChanges: z.array(amountViewSchema),
  /** Unsigned bytes in Base64, if it would succeed. */
  transaction: z.string().nullable(),
});
export type DryRunView = z.infer<typeof dryRunViewSchema>;

export const checkViewSchema = z.object({
  entry: z.int(),
  at: timeSchema,
  verdict: verdictSchema,
  digest: z.string().nullable(),
  action: actionViewSchema.nullable(),
  reasons: z.array(reasonSchema),
});
export type CheckView = z.infer<typeof checkViewSchema>;
