import { setAsideSchema } from '@shadowright/bus';
import { networkSchema } from '@shadowright/core';
import { z } from 'zod';
import { creditsSchema } from '../topics/observer.ts';

/** `GET /v1/status` */
export const statusSchema = z.object({
  network: networkSchema,
  /** An owner gets no `credits`, and only their own wallet in `wallets` and `setAside`. */
  role: z.enum(['operator', 'owner']),
  wallets: z.int(),
  credits: creditsSchema.nullable(),
  /** Why the chain cannot be read, so that `check` allows nothing. */
  chainProblem: z.string().nullable(),
  /** Whether memories go to Walrus Memory, so that a restore is possible. */
  walrus: z.boolean(),
  /** The latest hundred messages that could not be handled. */
  setAside: z.array(setAsideSchema),
});
export type Status = z.infer<typeof statusSchema>;
