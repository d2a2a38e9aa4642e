import { z } from 'zod';

export const verdictSchema = z.enum(['allow', 'ask', 'deny']);
export type CheckVerdict = z.infer<typeof verdictSchema>;

export const reasonSchema = z.object({ code: z.string(), message: z.string() });
export type Reason = z.infer<typeof reasonSchema>;
