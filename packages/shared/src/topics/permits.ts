import { defineFact, defineNote } from '@shadowright/bus';
import { addressSchema, permitEventSchema } from '@shadowright/core';
import { z } from 'zod';

/** Key: `<wallet>.<entry>`. One ordered ledger per wallet: the permit events, and the audit trail. */
export const permitEvents = defineFact('ledger', permitEventSchema, { announcedAs: 'permit' });

/** Key: wallet. Someone stopped watching it, so `WATCH` must not start it again. */
export const unwatched = defineNote(
  'unwatched',
  z.object({
    wallet: addressSchema,
    /** An owner who stopped may start again without asking the operator. */
    byOwner: z.boolean().optional(),
  }),
);
