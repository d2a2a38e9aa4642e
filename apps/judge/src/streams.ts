// The streams that only the judge reads and writes. `shadowright streams` and the access table see every export.
import { defineNote } from '@shadowright/bus';
import { addressSchema, hashSchema, timeSchema } from '@shadowright/core';
import { KINDS } from '@shadowright/memory';
import { z } from 'zod';

const count = z.int().nonnegative();

const plannedItemSchema = z.object({
  wallet: addressSchema,
  kind: z.enum(KINDS),
  from: count,
  to: count,
  /** These three go into its stamp. */
  through: count,
  confirmed: count,
  controlsAt: timeSchema.optional(),
  /** Names its namespace, where it has one to itself. */
  writtenAt: timeSchema.optional(),
  /** For controls: which ones. */
  hash: hashSchema.optional(),
});
/** One item of a write. Its text is made from the bus, the same each time. */
export type PlannedItem = z.infer<typeof plannedItemSchema>;

const batchSchema = z.object({
  /** The items, under the name that version 1 stored. */
  parcels: z.array(plannedItemSchema),
  plannedAt: timeSchema,
  /** Null until the relayer is known to have accepted it. */
  accepted: z.object({ at: timeSchema, jobIds: z.array(z.string()) }).nullable(),
});
export type Batch = z.infer<typeof batchSchema>;

/** Key: a slot number. Stored before it is sent, and removed once each of its jobs has ended. */
export const outbox = defineNote('outbox', batchSchema);

/** Every lesson up to this position in its stream is counted in `archiveStatus`. */
export const archiveCursor = defineNote('archive-cursor', z.object({ position: z.int() }));

const chargeSchema = z.object({ at: timeSchema, purpose: z.string(), points: z.int() });

/** The last hour's rate-limit points, written ahead, so that the next holder of the lease goes on from them. */
export const relayerCharges = defineNote('relayer-charges', z.object({ charges: z.array(chargeSchema) }));
