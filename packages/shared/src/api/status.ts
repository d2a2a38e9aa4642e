import { setAsideSchema } from '@shadowright/bus';
import { networkSchema } from '@shadowright/core';
import { z } from 'zod';
import { creditsSchema } from '../topics/observer.ts';

/** `GET /v1/status` */
export const statusSchema = z.object({
  network: networkSchema,
  /** Who the caller is. `local` is a caller on loopback without a token. */
  role: z.enum(['owner', 'local']),
  wallets: z.int(),
  credits: creditsSchema.nullable(),
  /** Whether memories go to Walrus Memory, so that a restore is possible. */
  walrus: z.boolean(),
  /** The latest hundred messages that could not be handled. */
  setAside: z.array(setAsideSchema),
});
export type Status = z.infer<typeof statusSchema>;
