import type { Action } from '../action.ts';
import { type CheckDetails, isRefusalWorthStoring } from '../ledger/checks.ts';
import type { Draft } from '../ledger/draft.ts';
import { type Grant, liveGrants } from '../ledger/grant.ts';
import { afterAnswer, isSettleable, newRequest, requestsFor } from '../requests/asking.ts';
import type { WalletState } from '../wallet/state.ts';
import type { CheckVerdict, Reason } from './answer.ts';
import { type CheckFacts, type CheckInput, checkFacts } from './facts.ts';
import type { Objection } from './rules/rule.ts';
import { authorityFor, verdictOf } from './rules/rules.ts';
import { rivalsOf } from './rules/signature-rules.ts';

export interface CheckResult {
  verdict: CheckVerdict;
  reasons: Reason[];
  digest: string | null;
  grant: CheckDetails['grant'];
  /** The request that waits for the owner, or whose answer decided this. */
  request: string | null;
  /** When asking again may give another answer, if that is known. */
  retryAt: number | null;
  /** What the ledger must take before the answer leaves, in order. A repeat adds nothing. */
  events: Draft[];
}

/** The answer to bytes that were simulated. */
export function decideCheck(state: WalletState, input: CheckInput, grantMs: number): CheckResult {
  const facts = checkFacts(state, input);
  const { action, bytes, clockTime } = facts;
  const authority = authorityFor(facts);
  const asked = requestsFor(facts);
  const answered = asked.findLast(({ answer }) => answer !== null);
  const objections = afterAnswer(authority.objections, answered);
  if (objections.length === 0)
    return grant(facts, grantMs, { request: answered?.id, chore: authority.chore ?? undefined });

  const refused = refusal(state, objections, { digest: bytes.digest, action, now: clockTime });
  const freshUntil = Math.max(...rivalsOf(facts).map(({ expiresAt }) => expiresAt));
  const nextRoundAt = authority.closesAt === null ? authority.nextOpensAt : null;
  const retryAt = nextRoundAt ?? (freshUntil > clockTime ? freshUntil : null);
  if (!isSettleable(objections)) return { ...refused, retryAt };
  const same = answered?.answer === 'declined' ? answered : asked.findLast(({ answer }) => answer === null);
  if (same) return { ...refused, retryAt, request: same.id, events: [] };
  const opened = newRequest(facts, authority, refused.reasons);
  return {
    ...refused,
    retryAt,
    request: opened?.request ?? null,
    events: [...(opened ? [opened] : []), ...refused.events],
  };
}

export function refusal(
  { ledger }: WalletState,
  objections: Objection[],
  { digest, action = null, now }: { digest: string | null; action?: Action | null; now: number },
): CheckResult {
  const verdict = verdictOf(objections);
  const reasons = objections.map(({ code, message }) => ({ code, message }));
  const codes = reasons.map(({ code }) => code);
  const details: CheckDetails = { action, reasons, grant: null };
  const events: Draft[] = isRefusalWorthStoring(ledger, { digest, codes }, now)
    ? [{ name: 'check', verdict, digest, codes, details }]
    : [];
  return { verdict, reasons, digest, grant: null, request: null, retryAt: null, events };
}

/** The same bytes get the same grant for as long as its token lasts. */
function grant(
  facts: CheckFacts,
  grantMs: number,
  { request, chore }: Pick<Grant, 'request' | 'chore'>,
): CheckResult {
  const { state, action, activity, bytes, policy, clockTime: at } = facts;
  const { digest, base64: transaction, gasCoins, objects, lastEpoch } = bytes;
  const allowed = { verdict: 'allow' as const, reasons: [], digest, request: request ?? null, retryAt: null };
  const live = liveGrants(state);
  const same = live.find(
    (held) => held.digest === digest && held.policyId === policy.id && held.expiresAt > at,
  );
  if (same) return { ...allowed, grant: same, events: [] };

  const { spent } = activity.footprint;
  const landing = { gasCoins, objects, lastEpoch };
  const granted = {
    digest,
    action,
    spent,
    policyId: policy.id,
    at,
    expiresAt: at + grantMs,
    landing,
    request,
    chore,
  };
  const landed = state.ledger.grants.filter((held) => !live.includes(held)).map((held) => held.digest);
  const details: CheckDetails = { action, reasons: [], grant: granted, transaction, landed };
  return {
    ...allowed,
    grant: granted,
    events: [{ name: 'check', verdict: 'allow', digest, codes: [], details }],
  };
}
