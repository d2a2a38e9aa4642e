import { addressSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';
import { defineNote } from '../bus/topic.ts';

export const archiveStatusSchema = z.object({
  wallet: addressSchema,
  /** Memories whose write is `done`. */
  stored: z.int(),
  /** Memories on their way. */
  pending: z.int(),
  /** When the first of them would lapse if it were not rewritten. */
  expiresAt: timeSchema.nullable(),
});
export type ArchiveStatus = z.infer<typeof archiveStatusSchema>;

/** Key: wallet. */
export const archiveStatus = defineNote('archive', archiveStatusSchema);
