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
  }),
);
