import { defineNote } from '@shadowright/bus';
import { timeSchema } from '@shadowright/core';
import { z } from 'zod';

const subscriptionSchema = z.object({
  name: z.string().nullable(),
  createdAt: timeSchema,
  /** The first entry of the wallet's ledger that it is told of. */
  fromEntry: z.int(),
  /** The sign-in that made it; null if the operator did. */
  signIn: z.string().nullable(),
  /** The endpoint and its keys. */
  encrypted: z.string(),
});
export type Subscription = z.infer<typeof subscriptionSchema>;

/** Key: `<wallet>.<id>`. A browser that gets the wallet's notices by Web Push. */
export const pushSubscriptions = defineNote('push', subscriptionSchema);
