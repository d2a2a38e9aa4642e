import { z } from 'zod';

export const settingsSchema = z.object({
  SCOUT_BUDGET: z.coerce.number().int().min(1).max(100_000).default(400),
  SCOUT_WATCH: z.coerce.number().int().min(0).max(1000).default(0),
  /** Unset, the scout spends nothing until it is asked to. */
  SCOUT_EVERY_DAYS: z.coerce.number().positive().optional(),
});
export type Settings = z.infer<typeof settingsSchema>;
