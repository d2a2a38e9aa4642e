import type { Reason } from '../check/answer.ts';
import { isRunning, nextRoundOf, standingOf } from '../chores/hand-over/hand-over.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { type AllowanceLimits, isLive } from './allowance.ts';
import type { KnownAllowance } from './ledger.ts';
import { fitsTerms, limitsFor } from './limits.ts';

/** Those that a spender could still draw on, wanted or not. */
export function liveAllowances({ allowances }: Ledger, now: number): KnownAllowance[] {
  return allowances.filter((allowance) => isLive(allowance, now));
}

/** The allowance that a chore's rounds are paid through: the latest on chain that has its hand-over's terms. */
export function allowanceOf(ledger: Ledger, chore: string, now: number): KnownAllowance | undefined {
  const handOver = ledger.handOvers[chore];
  if (!handOver || !isRunning(handOver, now)) return undefined;
  return liveAllowances(ledger, now).findLast(
    (each) => each.chore === chore && fitsTerms(each, handOver.terms, nextRoundOf(handOver, now)?.left ?? []),
  );
}

/** The limits that the owner has yet to sign, if the chore is handed to a spender and has no allowance. */
export function unsignedLimits(ledger: Ledger, chore: string, now: number): AllowanceLimits | undefined {
  const handOver = ledger.handOvers[chore];
  const round = handOver && nextRoundOf(handOver, now);
  return handOver && round && !allowanceOf(ledger, chore, now)
    ? limitsFor(handOver.terms, round.index)
    : undefined;
}

/** The allowances that still have a round to pay. */
export function allowancesInUse(ledger: Ledger, now: number): KnownAllowance[] {
  return Object.entries(ledger.handOvers).flatMap(
    ([chore, handOver]) => (nextRoundOf(handOver, now) && allowanceOf(ledger, chore, now)) ?? [],
  );
}

/** Why the owner should revoke a live allowance, or undefined. Until they do, Sui lets its spender draw on it. */
export function whyRevoke(ledger: Ledger, { id, chore }: KnownAllowance, now: number): Reason | undefined {
  const handOver = ledger.handOvers[chore];
  const because = (code: string, cause: string): Reason => ({
    code,
    message: `${cause} The agent can still spend from it until you revoke it.`,
  });
  if (ledger.misused.includes(id)) return because('misused', 'The agent has spent from it without a grant.');
  if (!handOver) return because('not-handed-over', 'Its chore is not handed over here.');
  if (handOver.takenBackAt !== null) return because('taken-back', 'You have taken its chore back.');
  if (!nextRoundOf(handOver, now)) return because('hand-over-ended', 'Its chore has no round left.');
  if (allowanceOf(ledger, chore, now)?.id !== id)
    return because(
      'replaced',
      "It has other limits than the chore's terms, or too little left for the next round.",
    );
  const hasLostLicence =
    handOver.lastMiss !== null && standingOf(handOver, ledger.policy).state !== 'licensed';
  return hasLostLicence
    ? because('licence-lost', 'Its chore has lost its licence, and is supervised.')
    : undefined;
}
