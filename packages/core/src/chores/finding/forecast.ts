import { z } from 'zod';

/** A chore's next round, as it is sealed with the prediction that follows the round before. */
export const forecastSchema = z.object({
  chore: z.string(),
  /** Each step as the number of an earlier memory that has its action. */
  steps: z.array(z.int()),
  dueAt: z.int(),
  from: z.int(),
  to: z.int(),
});
export type Forecast = z.infer<typeof forecastSchema>;
