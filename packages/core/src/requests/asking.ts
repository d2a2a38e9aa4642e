import { isDeepStrictEqual } from 'node:util';
import { sameAction } from '../action.ts';
import type { Reason } from '../check/answer.ts';
import type { CheckFacts } from '../check/facts.ts';
import { LICENCE_RULES } from '../check/rules/licence-rules.ts';
import { applyRules, type Objection } from '../check/rules/rule.ts';
import { type Authority, PRECEDENT_RULES } from '../check/rules/rules.ts';
import { SIGNATURE_RULES } from '../check/rules/signature-rules.ts';
import type { Draft } from '../ledger/draft.ts';
import { DAY } from '../primitives.ts';
import { isOvertaken, type Request, type RequestDetails, stateOfRequest } from './request.ts';

const LONGEST_WAIT_MS = 7 * DAY;
/** An agent that asks for one new thing after another must not bury its owner. */
const MAX_PENDING = 20;
const MAX_IN_A_DAY = 20;
/** Longer bytes are not kept. The owner can still allow them, but not sign them. */
const MAX_KEPT_BYTES = 32_768;

/** The requests that these bytes repeat and that still stand, oldest first. */
export function requestsFor(facts: CheckFacts): Request[] {
  const { state, clockTime } = facts;
  return state.ledger.requests.filter(
    (request) =>
      request.kind === 'approval' &&
      clockTime < request.expiresAt &&
      !isOvertaken(request, state) &&
      isSameThing(request, facts),
  );
}

/** Bytes go stale while a request waits, so rebuilt ones count too, if they move the same and are made the same way. */
function isSameThing({ activity: asked, programHash, digest, askedAt }: Request, facts: CheckFacts): boolean {
  const { action, footprint } = facts.activity;
  if (!sameAction(asked.action, action) || !isDeepStrictEqual(asked.footprint.spent, footprint.spent))
    return false;
  const precedents = [{ ...asked, digest, at: askedAt, proceedsOf: null }];
  const differences = applyRules(PRECEDENT_RULES, { ...facts, precedents });
  // Only the program shows which object is given away, or arguments that were too many to record.
  const isSameProgram = programHash === facts.bytes.programHash;
  return differences.every(
    ({ code }) => isSameProgram && ['sends-object', 'unknown-arguments'].includes(code),
  );
}

/** Whether the owner's approval would be enough to allow it. */
export function isSettleable(objections: readonly Objection[]): boolean {
  return objections.every(
    ({ code, verdict }) => verdict === 'ask' && !SIGNATURE_RULES.some((rule) => rule.code === code),
  );
}

/** An approval stands in for the licence, and lifts the objections that the owner was shown. It lifts no other. */
export function afterAnswer(objections: Objection[], request: Request | undefined): Objection[] {
  if (request?.answer === 'declined') return [DECLINED, ...objections];
  if (request?.answer !== 'approved') return objections;
  const lifted = [...request.reasons, ...LICENCE_RULES.filter(({ code }) => code !== 'not-due')];
  return objections.filter(
    ({ code, verdict }) => verdict === 'deny' || !lifted.some((reason) => reason.code === code),
  );
}

export const DECLINED: Objection = {
  code: 'declined',
  verdict: 'ask',
  message: 'The owner has declined this.',
};

export function newRequest(
  { state, activity, bytes, clockTime }: CheckFacts,
  { chore, closesAt, nextOpensAt }: Authority,
  reasons: Reason[],
): Extract<Draft, { name: 'requested' }> | undefined {
  const { requests, entries } = state.ledger;
  // A chore's open round has room of its own, so that junk cannot keep it from the owner.
  const room = chore !== null && closesAt !== null ? chore : null;
  const alike = requests.filter((request) => request.kind === 'approval' && request.chore === room);
  const pending = alike.filter((request) => stateOfRequest(request, state, clockTime) === 'pending');
  const today = alike.filter(({ askedAt }) => askedAt > clockTime - DAY);
  if (pending.length >= MAX_PENDING || today.length >= MAX_IN_A_DAY) return undefined;

  const details: RequestDetails = {
    digest: bytes.digest,
    activity,
    reasons,
    programHash: bytes.programHash,
    seq: state.tally.memories,
    transaction: bytes.base64.length <= MAX_KEPT_BYTES ? bytes.base64 : undefined,
  };
  const expiresAt =
    closesAt ?? Math.min(clockTime + LONGEST_WAIT_MS, nextOpensAt ?? Number.POSITIVE_INFINITY);
  return { name: 'requested', request: `${entries + 1}`, kind: 'approval', chore: room, expiresAt, details };
}
