import { keyOf } from '@shadowright/bus';
import { type Action, DAY, type Prediction, sameAction, type Tally } from '@shadowright/core';
import { permitEvents, type Rehearsal, rehearse } from '@shadowright/shared';
import type { Book } from './book.ts';
import { dueAt, usualGap } from './habit.ts';
import { habitOf } from './history.ts';
import { type DryRunDetails, dryRunDetailsSchema, hideDetails, revealDetails } from './ledger/details.ts';
import type { Permits } from './permits.ts';
import { loadPrecedents, memoryAt } from './precedents.ts';
import { standingPrediction, waitedSince } from './standing-prediction.ts';

const AWAIT_SEAL_MS = 500;

/** The action to rehearse: that of the present branch or, failing that, the next one that is licensed. */
export function licensedAhead(
  { branches, candidates }: Prediction,
  { standings }: Tally,
  waitedMs: number,
): { action: Action; withinMs: number | null } | undefined {
  for (const { withinMs, pick } of branches) {
    const action = candidates[pick]?.action;
    const isAhead = withinMs === null || waitedMs <= withinMs;
    if (isAhead && action && standings[action.category].state === 'licensed') return { action, withinMs };
  }
  return undefined;
}

/**
 * Dry-runs the standing prediction if it is licensed, and says when to look again. It is run once, and once more when
 * the action falls due if that is days later, since funds may have come in and prices moved.
 */
export async function dryRunIfDue(permits: Permits, book: Book): Promise<number> {
  const { clock, sealKeys } = permits;
  const { tally, ledger, history } = await book.read();
  const sealed = await standingPrediction(permits, book.wallet, tally);
  if (!sealed) return clock.now() + AWAIT_SEAL_MS;
  const ahead = licensedAhead(sealed.prediction, tally, waitedSince(tally, clock.now()));
  if (!ahead) return Number.POSITIVE_INFINITY;

  const { action, withinMs } = ahead;
  const last = await lastDryRun(permits, book.wallet, ledger.lastDryRun);
  const habit = habitOf(history, ledger.policy, action);
  const due = habit ? dueAt(habit.lastAt, usualGap(habit, Number.POSITIVE_INFINITY) ?? 0) : 0;
  const isStale = last !== undefined && last.at < due - DAY && clock.now() >= due;
  if (last?.forSeq !== sealed.seq || !sameAction(last.action, action) || isStale) {
    const details = { forSeq: sealed.seq, action, rehearsal: await rehearsalOf(permits, book, action) };
    await book.write((dossier) => {
      if (dossier.ledger.lastDryRun !== ledger.lastDryRun) return undefined;
      return { name: 'dry-run', encrypted: hideDetails(sealKeys.secret, book.wallet, details) };
    });
  }
  const branchEnds = (tally.lastActivityAt ?? 0) + (withinMs ?? Number.POSITIVE_INFINITY) + 1;
  return due > clock.now() ? Math.min(due, branchEnds) : branchEnds;
}

async function rehearsalOf({ bus }: Permits, { wallet, dossier }: Book, action: Action): Promise<Rehearsal> {
  const habit = habitOf(dossier.history, dossier.ledger.policy, action);
  const [precedents, stepBefore] = await Promise.all([
    loadPrecedents(bus, wallet, habit),
    memoryAt(bus, wallet, dossier.tally.memories),
  ]);
  const precedent = precedents.findLast((candidate) => sameAction(candidate.action, action));
  if (!precedent)
    return { outcome: 'owner-must-sign', reason: 'The owner has no recent transaction like this.' };
  const received = stepBefore?.footprint.received.find(({ coin }) => coin === action.coin);
  const proceeds = precedent.passedOnProceeds && received ? received : null;
  return bus.ask(rehearse, {
    wallet,
    action,
    precedent: precedent.digest,
    amount: precedent.amount,
    proceeds,
  });
}

export async function lastDryRun(
  { bus, sealKeys }: Permits,
  wallet: string,
  entry: number | null,
): Promise<(DryRunDetails & { at: number }) | undefined> {
  const event = entry === null ? undefined : await bus.get(permitEvents, keyOf(wallet, entry));
  if (event?.type !== 'shadowright.permit.dry-run') return undefined;
  return { ...revealDetails(sealKeys.secret, event.data, dryRunDetailsSchema), at: Date.parse(event.time) };
}
