import { z } from 'zod';
import { encrypted, permitEvent } from './event.ts';

/** What is encrypted in each of these events: the name of the sign-in or the agent. */
export const accessDetailsSchema = z.object({ name: z.string().nullable() });

/** Who has been let in. The tokens themselves are kept outside the ledger, and nothing is folded from these. */
export const ACCESS_EVENTS = [
  permitEvent('signed-in', { signIn: z.string(), encrypted }),
  permitEvent('agent-added', { agent: z.string(), encrypted }),
  permitEvent('agent-revoked', { agent: z.string(), encrypted }),
] as const;
