import { HOUR, nextChoreEventAt, sameAction } from '@shadowright/core';
import { type CheckNeeds, check } from '../check/check.ts';
import type { Needs } from '../parts.ts';
import type { Summary } from '../streams.ts';
import { storeTimedEvents } from '../upkeep/timed-events.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { type AgendaNeeds, bytesFor, type NextStep, nextSteps } from './agenda.ts';

const RETRY_MS = HOUR;

export type ChoreUpkeepNeeds = AgendaNeeds & CheckNeeds & Needs<'wallets'>;

/** Stores the chore events that time has brought, prepares what is due, and says when there will next be work. */
export async function keepUpChores(
  needs: ChoreUpkeepNeeds,
  { wallet: address, chores }: Summary,
): Promise<number> {
  const { clock, wallets } = needs;
  const eventAt = chores?.nextEventAt ?? Number.POSITIVE_INFINITY;
  if (eventAt > clock.now() && !chores?.isDue) return eventAt;
  const wallet = await wallets.open(address);
  // A wallet that is behind is visited again at its next memory.
  if (!(await storeTimedEvents(needs, wallet))) return clock.now() + RETRY_MS;
  const retryAt = await prepareDueRounds(needs, wallet);
  return Math.min(retryAt, nextChoreEventAt(await wallet.read()) ?? Number.POSITIVE_INFINITY);
}

/**
 * Builds the bytes of each round as it falls due, and asks the owner to approve a supervised one, whether or not an agent
 * is asking. Says when to try again.
 */
async function prepareDueRounds(needs: ChoreUpkeepNeeds, wallet: Wallet): Promise<number> {
  let retryAt = Number.POSITIVE_INFINITY;
  for (const next of nextSteps(needs, wallet.address, { ...(await wallet.read()) })) {
    const { reason, supervised, round, step } = next;
    if (reason || step.kind === 'range' || (supervised ? isAsked(next) : round.taken.length > 0)) continue;
    const { transaction, granted } = await bytesFor(needs, next);
    if (!supervised || granted) continue;
    const answer =
      transaction === null ? null : await check(needs, wallet, { transaction, caller: 'upkeep' });
    if (!answer?.request) retryAt = needs.clock.now() + RETRY_MS;
  }
  return retryAt;
}

function isAsked({ state, chore, round, step }: NextStep): boolean {
  const lastSeq = round.taken.at(-1)?.seq ?? 0;
  return state.ledger.requests.some(
    (request) =>
      request.chore === chore &&
      request.askedAt >= round.opensAt &&
      request.seq >= lastSeq &&
      sameAction(request.activity.action, step.action),
  );
}
