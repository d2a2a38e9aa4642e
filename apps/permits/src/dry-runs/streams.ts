import { defineNote } from '@shadowright/bus';
import { timeSchema } from '@shadowright/core';
import { z } from 'zod';

/** Key: wallet. The latest dry run. Only that one is ever read, so the ledger keeps just that there was one. */
export const dryRuns = defineNote(
  'dry-run',
  z.object({
    at: timeSchema,
    /** The ledger's `dry-run` entry before this one. While that is still its last, this run is not announced. */
    follows: z.int().nullable(),
    encrypted: z.string(),
    /** While the wallet's state has these memories and this version, no other run is due before `nextAt`. Null is never. */
    standing: z.object({ memories: z.int(), version: z.int(), nextAt: timeSchema.nullable() }).optional(),
  }),
);
