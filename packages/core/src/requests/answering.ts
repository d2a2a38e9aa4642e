import { isDeepStrictEqual } from 'node:util';
import { sameAction } from '../action.ts';
import type { Draft } from '../ledger/draft.ts';
import { DAY } from '../primitives.ts';
import type { WalletState } from '../wallet/state.ts';
import { type Request, type RequestDetails, stateOfRequest } from './request.ts';

const QUESTION_LASTS_MS = 30 * DAY;

/** What follows when refused bytes have landed: a pause after `deny`, and a question after `ask`. */
export function decideIgnoredRefusal({ history, ledger }: WalletState, inherited: number): Draft | undefined {
  const ignored = history.ignoredRefusal;
  if (!ignored || ignored.seq <= Math.max(ledger.ignoredThrough, inherited)) return undefined;
  const { allowance } = ignored.activity;
  if (ignored.verdict === 'deny')
    return { name: 'paused', cause: 'ignored-refusal', ...(allowance && { allowance: allowance.id }) };

  const { seq, at, digest, activity } = ignored;
  // The request that was waiting becomes the question, so that the owner has one thing to answer.
  const waiting = ledger.requests.findLast(
    (request) =>
      request.kind === 'approval' &&
      (request.digest === digest ||
        (request.answer === null &&
          at < request.expiresAt &&
          sameAction(request.activity.action, activity.action) &&
          isDeepStrictEqual(request.activity.footprint.spent, activity.footprint.spent))),
  );
  const details: RequestDetails = {
    digest,
    activity,
    reasons: waiting?.reasons ?? [],
    programHash: null,
    seq,
  };
  return {
    name: 'requested',
    request: waiting?.id ?? `${ledger.entries + 1}`,
    kind: 'was-this-you',
    chore: waiting?.chore ?? null,
    expiresAt: at + QUESTION_LASTS_MS,
    details,
  };
}

/** The events for the owner's answer, or undefined if the request is past taking it. An approval can be withdrawn. */
export function decideAnswer(
  state: WalletState,
  request: Request,
  answer: 'approved' | 'declined',
  now: number,
): Draft[] | undefined {
  const standing = stateOfRequest(request, state, now);
  const isOpen = standing === 'pending' || (standing === 'approved' && answer === 'declined');
  if (!isOpen) return undefined;
  const { id, kind, seq } = request;
  if (answer === 'approved')
    return [{ name: 'request-approved', request: id, ...(kind === 'was-this-you' && { confirms: seq }) }];
  // If it was not the owner, then something that can sign has ignored a refusal.
  const pause: Draft[] =
    kind === 'was-this-you' && !state.ledger.paused ? [{ name: 'paused', cause: 'ignored-refusal' }] : [];
  return [...pause, { name: 'request-declined', request: id }];
}
