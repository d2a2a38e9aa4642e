import { defineFact, defineNote } from '@shadowright/bus';
import { addressSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';

const credentialSchema = z.object({
  role: z.enum(['owner', 'agent']),
  wallet: addressSchema,
  id: z.string(),
  name: z.string().nullable(),
  createdAt: timeSchema,
  /** Null for an agent's, which lasts until it is revoked. */
  expiresAt: timeSchema.nullable(),
  /** The latest recovery of the bus when it was made; 0 if there had been none. */
  recoveredAt: timeSchema,
});
export type Credential = z.infer<typeof credentialSchema>;

/** Key: `<wallet>.<id>`. A sign-in or an agent, present until it is revoked. Its token cannot be made from it. */
export const credentials = defineNote('credential', credentialSchema);

/** Key: `<wallet>.<nonce>`. A challenge that has been answered. Creating it is what makes a challenge work once. */
export const usedChallenges = defineFact('challenge', z.object({ wallet: addressSchema }));
