import { z } from 'zod';
import { findingSchema, scoutRunSchema } from '../topics/scout.ts';

/** `GET /v1/scout`, and the answer to `POST /v1/scout`, which starts a run. */
export const scoutReportSchema = z.object({
  run: scoutRunSchema.nullable(),
  /** People first, best first. */
  findings: z.array(findingSchema.extend({ watched: z.boolean() })),
});
export type ScoutReport = z.infer<typeof scoutReportSchema>;
