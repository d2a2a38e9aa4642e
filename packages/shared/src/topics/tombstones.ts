import { defineNote } from '@shadowright/bus';
import { timeSchema } from '@shadowright/core';
import { z } from 'zod';

const tombstoneSchema = z.object({
  /** Until it is `watched-again`, no service can store anything about the wallet. */
  state: z.enum(['purging', 'forgotten', 'watched-again']),
  /** Whatever began by this time is forgotten, on Walrus too. */
  at: timeSchema,
  /** The address, encrypted. It is here only while `purging`, so that a crash leaves the job to the next replica. */
  encrypted: z.string().optional(),
  /** The operator forgot it or had stopped watching it, so only the operator may start it again. */
  stoppedByOperator: z.boolean(),
  /** Tells whether this process has the key that made the hash. */
  keyId: z.string(),
});
export type Tombstone = z.infer<typeof tombstoneSchema>;

/** Key: a keyed hash of the address. All that stays of a wallet that was forgotten. */
export const tombstones = defineNote('tombstone', tombstoneSchema);
