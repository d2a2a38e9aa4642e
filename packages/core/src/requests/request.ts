import { z } from 'zod';
import { activitySchema } from '../activity.ts';
import { reasonSchema } from '../check/answer.ts';
import type { Reveal } from '../ledger/details.ts';
import { encrypted, permitEvent } from '../ledger/event.ts';
import type { PermitEvent } from '../ledger/events.ts';
import { policyFrom, policySourceSchema } from '../ledger/policy-source.ts';
import { timeSchema } from '../primitives.ts';
import { recordOf } from '../wallet/history.ts';
import type { WalletState } from '../wallet/state.ts';

/** More than can be open at once. Older ones stay in the ledger's events. */
const KEPT = 60;

const kindSchema = z.enum(['approval', 'was-this-you']);
const opening = {
  request: z.string(),
  kind: kindSchema,
  chore: z.string().nullable(),
  expiresAt: timeSchema,
};

export const REQUEST_EVENTS = [
  permitEvent('requested', { ...opening, encrypted }),
  /** `confirms` is the memory that the owner has said was theirs. */
  permitEvent('request-approved', { request: z.string(), confirms: z.int().optional() }),
  permitEvent('request-declined', { request: z.string() }),
] as const;

const subjectSchema = z.object({
  digest: z.string(),
  activity: activitySchema,
  reasons: z.array(reasonSchema),
  programHash: z.string().nullable(),
  /** For an approval, how many memories there were. For "was this you?", the memory in question. */
  seq: z.int(),
});

/** What a `requested` event keeps encrypted. */
export const requestDetailsSchema = subjectSchema.extend({ transaction: z.string().optional() });
export type RequestDetails = z.infer<typeof requestDetailsSchema>;

const requestSchema = subjectSchema.extend({
  id: z.string(),
  /** The `requested` event, which holds the bytes. */
  entry: z.int(),
  kind: kindSchema,
  chore: z.string().nullable(),
  askedAt: timeSchema,
  expiresAt: timeSchema,
  answer: z.enum(['approved', 'declined']).nullable(),
});
export type Request = z.infer<typeof requestSchema>;
export type RequestState = 'pending' | 'approved' | 'declined' | 'expired' | 'done';

/** The ledger's fold of its requests. */
export const requestsShape = {
  /** Oldest first. */
  requests: z.array(requestSchema),
  /** Memories of refused bytes that the owner has said were theirs, by `seq`. */
  confirmed: z.array(z.int()),
  /** Ignored refusals up to this memory have led to a pause or a question. */
  ignoredThrough: z.int(),
};
type Requests = z.infer<z.ZodObject<typeof requestsShape>>;

export const NO_REQUESTS: Requests = { requests: [], confirmed: [], ignoredThrough: 0 };

export function evolveRequests(
  before: Requests,
  { type, data, time }: PermitEvent,
  reveal: Reveal,
): Partial<Requests> {
  const answered = (id: string, answer: Request['answer']): Request[] =>
    before.requests.map((request) => (request.id === id ? { ...request, answer } : request));
  switch (type) {
    case 'shadowright.permit.requested': {
      const { request: id, entry, kind, chore, expiresAt } = data;
      const askedAt = Date.parse(time);
      const opened = { ...reveal(subjectSchema), id, entry, kind, chore, askedAt, expiresAt, answer: null };
      return {
        requests: [...before.requests.filter((request) => request.id !== id), opened].slice(-KEPT),
        ignoredThrough: kind === 'was-this-you' ? data.seq : before.ignoredThrough,
      };
    }
    case 'shadowright.permit.request-approved':
      return {
        requests: answered(data.request, 'approved'),
        confirmed: data.confirms ? [...before.confirmed, data.confirms] : before.confirmed,
      };
    case 'shadowright.permit.request-declined':
      return { requests: answered(data.request, 'declined') };
    case 'shadowright.permit.policy': {
      // An approval stands in for the licence, so one given earlier would get past a new `never`.
      const { rules } = policyFrom(reveal(policySourceSchema));
      const isVoid = ({ kind, answer, activity }: Request): boolean =>
        kind === 'approval' && answer === 'approved' && rules[activity.action.category].never;
      return { requests: before.requests.map((each) => (isVoid(each) ? { ...each, answer: null } : each)) };
    }
    case 'shadowright.permit.paused':
      return data.cause === 'ignored-refusal' ? { ignoredThrough: data.seq } : {};
    default:
      return {};
  }
}

/** Whether its action has been done since it was asked, by anyone. An approval must not allow it once more. */
export function isOvertaken({ kind, seq, activity }: Request, { history, ledger }: WalletState): boolean {
  return kind === 'approval' && (recordOf(history, ledger.policy, activity.action)?.lastSeq ?? 0) > seq;
}

export function stateOfRequest(request: Request, state: WalletState, now: number): RequestState {
  const { kind, answer, expiresAt } = request;
  if (answer === 'declined') return answer;
  if (isOvertaken(request, state) || (kind === 'was-this-you' && answer)) return 'done';
  return now >= expiresAt ? 'expired' : (answer ?? 'pending');
}
