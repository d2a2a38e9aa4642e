import { reasonSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';
import { actionViewSchema, amountViewSchema } from './views.ts';

/** Also the answer to `POST /v1/wallets/:address/requests/:id/approve` and `…/decline`. */
export const requestViewSchema = z.object({
  id: z.string(),
  /** `approval`: an agent waits to act. `was-this-you`: bytes that were refused have landed, and the owner is asked who sent them. */
  kind: z.enum(['approval', 'was-this-you']),
  /** `approved` allows it once. `done` means that it has landed, as the owner's decision. */
  state: z.enum(['pending', 'approved', 'declined', 'expired', 'done']),
  /** The supervised chore whose round this is. */
  chore: z.string().nullable(),
  askedAt: timeSchema,
  expiresAt: timeSchema,
  digest: z.string(),
  action: actionViewSchema,
  /** What leaves the wallet and what comes in, gas aside. */
  spent: z.array(amountViewSchema),
  received: z.array(amountViewSchema),
  /** Every other address that gains. */
  paid: z.array(amountViewSchema.extend({ to: z.string() })),
  objectsOut: z.array(z.object({ type: z.string(), to: z.string() })),
  calls: z.array(z.string()),
  /** Why it was not allowed, which is how it differs from the usual. */
  reasons: z.array(reasonSchema),
  /** For the owner only: their latest transaction of this action or, failing that, of the most similar one. */
  usual: z
    .object({ action: actionViewSchema, amount: amountViewSchema.nullable(), at: timeSchema })
    .nullable(),
});
export type RequestView = z.infer<typeof requestViewSchema>;

/** `GET /v1/wallets/:address/requests`, newest first. */
export const requestListSchema = z.object({ requests: z.array(requestViewSchema) });
export type RequestList = z.infer<typeof requestListSchema>;

/**
 * Unsigned bytes for the owner's own wallet, in Base64. `POST …/requests/:id/transaction` gives the request's, rebuilt
 * if they have gone stale, and `POST …/grants/:digest/cancel` gives one after which the granted bytes cannot land.
 */
export const ownerTransactionSchema = z.object({ transaction: z.string() });
