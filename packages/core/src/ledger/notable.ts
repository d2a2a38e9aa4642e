import { z } from 'zod';
import { checkDetailsSchema } from './checks.ts';
import type { Reveal } from './details.ts';
import type { PermitEvent } from './events.ts';

const NOTICES_KEPT = 20;
const APPROVED_KEPT = 200;

const NOTABLE = [
  'signed-in',
  'agent-added',
  'policy',
  'paused',
  'requested',
  'revoked',
  'chore-handed-over',
  'chore-upcoming',
  'chore-done',
  'chore-missed',
  'chore-revoked',
  'chore-ending',
  'allowance-refused',
  'allowance-low',
] as const;

export type NotableEvent = Extract<PermitEvent, { type: `shadowright.permit.${(typeof NOTABLE)[number]}` }>;

/** Whether the wallet's owner is told of an event. */
export function isNotable(event: PermitEvent): event is NotableEvent {
  const { type, data } = event;
  if (type === 'shadowright.permit.policy') return data.raised === true;
  if (type === 'shadowright.permit.paused') return data.cause !== 'owner';
  // The owner could otherwise do the round a second time.
  if (type === 'shadowright.permit.chore-done') return !data.handedOver;
  return NOTABLE.some((name) => type === `shadowright.permit.${name}`);
}

/** What the owner's first screen needs of the ledger. No grant depends on it. Both lists have the newest first. */
export const noticesShape = {
  /** The entries of notable events. */
  notices: z.array(z.int()),
  /** Granted on the owner's approval. They land as the owner's decisions, and yet an agent sent them. */
  approvedDigests: z.array(z.string()),
};
type Notices = z.infer<z.ZodObject<typeof noticesShape>>;

export const NO_NOTICES: Notices = { notices: [], approvedDigests: [] };

export function evolveNotices(before: Notices, event: PermitEvent, reveal: Reveal): Partial<Notices> {
  if (isNotable(event)) return { notices: [event.data.entry, ...before.notices].slice(0, NOTICES_KEPT) };
  if (event.type !== 'shadowright.permit.check' || event.data.verdict !== 'allow') return {};
  const { grant } = reveal(checkDetailsSchema);
  return grant?.request
    ? { approvedDigests: [grant.digest, ...before.approvedDigests].slice(0, APPROVED_KEPT) }
    : {};
}
