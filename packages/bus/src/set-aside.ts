import { timeSchema } from '@shadowright/core';
import { z } from 'zod';
import { defineNote } from './topic.ts';

export const setAsideSchema = z.object({
  consumer: z.string(),
  kind: z.string(),
  key: z.string(),
  reason: z.string(),
  at: timeSchema,
});
export type SetAside = z.infer<typeof setAsideSchema>;

/** Key: `<consumer>.<message key>`. A message that cannot be handled. Its consumer tries again when it starts. */
export const setAside = defineNote('aside', setAsideSchema);
