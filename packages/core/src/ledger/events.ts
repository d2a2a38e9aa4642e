import { z } from 'zod';
import { categorySchema as category } from '../action.ts';
import { verdictSchema } from '../check/answer.ts';
import { digestSchema, timeSchema } from '../primitives.ts';
import { ACCESS_EVENTS } from './access-events.ts';
import { encrypted, permitEvent } from './event.ts';

export const permitEventSchema = z.discriminatedUnion('type', [
  permitEvent('unlocked', { category }),
  /** Back to `locked`, which only a new policy or predictor, or a broken history, brings about. */
  permitEvent('locked', { category }),
  permitEvent('licensed', { category }),
  permitEvent('revoked', { category, cause: z.enum(['miss', 'policy', 'predictor', 'broken-history']) }),
  permitEvent('lapsing', { category, lapsesAt: timeSchema }),
  permitEvent('lapsed', { category }),
  permitEvent('revived', { category }),
  permitEvent('renewed', {}),
  permitEvent('paused', {
    cause: z.enum(['owner', 'restore', 'import', 'forgotten']),
    /** After a restore or an import: the controls that the wallet came with, and when they were saved. */
    encrypted: encrypted.optional(),
    controlsAsOf: timeSchema.optional(),
  }),
  permitEvent('resumed', {}),
  permitEvent('policy', { policyId: z.string(), encrypted }),
  permitEvent('dry-run', { encrypted }),
  permitEvent('check', {
    verdict: verdictSchema,
    digest: digestSchema.nullable(),
    codes: z.array(z.string()),
    encrypted,
  }),
  ...ACCESS_EVENTS,
]);
export type PermitEvent = z.infer<typeof permitEventSchema>;
