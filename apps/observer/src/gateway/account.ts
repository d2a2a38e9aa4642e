import { z } from 'zod';
import type { Gateway } from './gateway.ts';

/** Tatum writes `MM/DD/YYYY`, which `Date` would read in the local time zone. */
const daySchema = z
  .string()
  .transform((day) => Date.parse(day.replace(/^(\d\d)\/(\d\d)\/(\d{4})$/, '$3-$1-$2')))
  .pipe(z.int());

const usageSchema = z.array(z.object({ day: daySchema, usage: z.int().nonnegative() }));
const planSchema = z.object({ creditLimit: z.int(), usage: z.int(), rolloverDay: z.int() });
export type Plan = z.infer<typeof planSchema>;

/** The credits that Tatum has counted for the key, from the start of this UTC day. It keeps about a month. */
export async function fetchUsageSince(gateway: Gateway, dayFrom: number): Promise<number> {
  const days = await gateway.account('/v3/tatum/usage', usageSchema);
  return days.reduce((sum, { day, usage }) => sum + (day >= dayFrom ? usage : 0), 0);
}

export function fetchPlan(gateway: Gateway): Promise<Plan> {
  return gateway.account('/v3/tatum/version', planSchema);
}
