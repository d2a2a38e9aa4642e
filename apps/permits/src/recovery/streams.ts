import { defineNote } from '@shadowright/bus';
import { timeSchema } from '@shadowright/core';
import { z } from 'zod';

const recoverySchema = z.object({
  cause: z.enum(['backup', 'lost-data']),
  /** `due` until permits next starts, then `pausing` until every wallet's ledger says so. */
  stage: z.enum(['due', 'pausing', 'done']),
  /** When permits took it up. While it is due, that of the recovery before, or 0. */
  at: timeSchema,
});
export type Recovery = z.infer<typeof recoverySchema>;

export const RECOVERY_KEY = 'latest';

/** Key: `RECOVERY_KEY`. The last time that the bus went back to an earlier state. */
export const recoveries = defineNote('recovery', recoverySchema);
