import { defineNote } from '@shadowright/bus';
import { reasonSchema, timeSchema } from '@shadowright/core';
import { z } from 'zod';

const preparedSchema = z.object({
  /** Names the step, and everything that its bytes depend on. */
  purpose: z.string(),
  at: timeSchema,
  transaction: z.string().nullable(),
  reason: reasonSchema.nullable(),
});
export type Prepared = z.infer<typeof preparedSchema>;

/** Key: `<wallet>.<chore>`. The bytes last built for a chore's step, so that no replica pays for them again. */
export const preparedSteps = defineNote('prepared', preparedSchema);
