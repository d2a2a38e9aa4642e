import { z } from 'zod';
import { categorySchema as category } from '../action.ts';
import { ALLOWANCE_EVENTS } from '../allowances/ledger.ts';
import { CHORE_EVENTS } from '../chores/events.ts';
import { timeSchema } from '../primitives.ts';
import { REQUEST_EVENTS } from '../requests/request.ts';
import { ACCESS_EVENTS } from './access-events.ts';
import { CHECK_EVENTS } from './checks.ts';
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
    cause: z.enum(['owner', 'ignored-refusal', 'restore', 'import', 'forgotten', 'backup', 'lost-data']),
    /** After a restore or an import: the controls that the wallet came with, and when they were saved. */
    encrypted: encrypted.optional(),
    /** With `ignored-refusal`: the allowance that was spent from without a grant. */
    allowance: z.string().optional(),
    controlsAsOf: timeSchema.optional(),
    /** After a backup or lost data: when that was noticed. */
    recoveredAt: timeSchema.optional(),
  }),
  permitEvent('resumed', {}),
  permitEvent('policy', {
    policyId: z.string(),
    /** Whether it may allow something that the policy before did not. */
    raised: z.boolean().optional(),
    encrypted,
  }),
  permitEvent('dry-run', { encrypted: encrypted.optional() }),
  ...CHECK_EVENTS,
  ...REQUEST_EVENTS,
  ...ACCESS_EVENTS,
  ...CHORE_EVENTS,
  ...ALLOWANCE_EVENTS,
]);
export type PermitEvent = z.infer<typeof permitEventSchema>;
