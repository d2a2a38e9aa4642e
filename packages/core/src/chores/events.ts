import { z } from 'zod';
import { encrypted, permitEvent } from '../ledger/event.ts';
import { timeSchema } from '../primitives.ts';
import { doerSchema, missSchema } from './hand-over/hand-over.ts';

const chore = z.string();
const round = { chore, dueAt: timeSchema };

/** The time up to which the forecasts were judged. */
const asOf = timeSchema;

export const CHORE_EVENTS = [
  permitEvent('chore-found', { chore }),
  permitEvent('chore-licensed', { chore }),
  permitEvent('chore-revoked', {
    chore,
    asOf,
    cause: z.enum(['miss', 'policy', 'broken-history', ...missSchema.options]),
  }),
  /** It has lost its rhythm, or has not been done for three periods. */
  permitEvent('chore-stopped', { chore, asOf }),
  /** Also for a renewal, and for a change of terms. */
  permitEvent('chore-handed-over', { chore, endsAt: timeSchema, encrypted }),
  permitEvent('chore-taken-back', { chore }),
  /** Comes before the round opens, while it can still be skipped. */
  permitEvent('chore-upcoming', { ...round, opensAt: timeSchema }),
  permitEvent('chore-due', { ...round, closesAt: timeSchema }),
  permitEvent('chore-step', { ...round, encrypted }),
  /** Without a hand-over, an agent did the round under a category's licence. */
  permitEvent('chore-done', { ...round, by: doerSchema, handedOver: z.boolean() }),
  permitEvent('chore-skipped', round),
  permitEvent('chore-missed', round),
  permitEvent('chore-rejected', round),
  /** The owner did by hand, in this memory, what the agent had done already. */
  permitEvent('chore-done-twice', { chore, memory: z.int() }),
  permitEvent('chore-ending', { chore, endsAt: timeSchema }),
  permitEvent('chore-ended', { chore }),
] as const;
