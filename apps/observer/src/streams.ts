// The streams that only the observer reads and writes. `shadowright streams` and the access table see every export.
import { defineFact, defineNote } from '@shadowright/bus';
import { hashSchema, timeSchema } from '@shadowright/core';
import { sampleSchema } from '@shadowright/shared';
import { z } from 'zod';

const spendingSchema = z.object({
  /** The start of the billing month that `month` counts. */
  monthFrom: timeSchema,
  month: z.record(z.string(), z.int()),
  /** The start of the UTC day that `day` counts. */
  dayFrom: timeSchema,
  day: z.record(z.string(), z.int()),
  /** All spending up to `at`, each credit fading with its age in days. */
  recent: z.number(),
  at: timeSchema,
  /** The last comparison with Tatum's count. */
  reconciled: z
    .object({
      at: timeSchema,
      /** The month's credits by each count, after ours was corrected. */
      ours: z.int(),
      theirs: z.int(),
      /** The price of a request since the comparison before, and the lower of the last two such. */
      measured: z.int(),
      price: z.int(),
    })
    .optional(),
});
export type Spending = z.infer<typeof spendingSchema>;

/** Key: `CREDITS_KEY`. Credits spent, by purpose. It is written ahead, so a crash cannot under-count. */
export const spending = defineNote('spending', spendingSchema);

/** Key: step. What the latest run has paid for; the next run writes over it. */
export const paidSamples = defineNote('paid-sample', sampleSchema.extend({ orderHash: hashSchema }));

/** Key: `<run>.<n>`. Created before a run's nth request leaves, so that no crash or second replica can overspend. */
export const scoutCharges = defineFact('scout-charge', z.object({ creditsUsed: z.int() }));
