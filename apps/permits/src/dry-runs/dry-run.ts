import { keyOf } from '@shadowright/bus';
import {
  type Action,
  actionSchema,
  choresGoverning,
  currentRound,
  HOUR,
  hideDetails,
  type Prediction,
  recordOf,
  revealDetails,
  sameAction,
  type Tally,
  versionOf,
  type WalletState,
  waitedSince,
} from '@shadowright/core';
import { permitEvents, type Rehearsal, rehearsalSchema, rehearse } from '@shadowright/shared';
import { z } from 'zod';
import type { Needs } from '../parts.ts';
import type { Summary } from '../streams.ts';
import { loadPrecedents, memoryAt } from '../wallets/precedents.ts';
import { standingPrediction } from '../wallets/standing-prediction.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { dryRuns } from './streams.ts';

const AWAIT_SEAL_MS = 500;
/** Prepared bytes expire on chain, and last at least this long. */
const BYTES_LAST_MS = 3 * HOUR;

export type DryRunNeeds = Needs<'bus' | 'clock' | 'sealKeys'>;

/** What a dry run keeps encrypted. */
const dryRunDetailsSchema = z.object({
  forSeq: z.int(),
  action: actionSchema,
  // Version 1 stored the activity under `deed`.
  rehearsal: z.preprocess(
    (stored: { deed?: unknown }) => ({ activity: stored.deed, ...stored }),
    rehearsalSchema,
  ),
});
export type DryRunDetails = z.infer<typeof dryRunDetailsSchema>;

/** The action to rehearse: that of the present branch or, failing that, the next one that is licensed. */
function licensedAhead(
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

/** When to look again, if the last run settles that. It spares opening every licensed wallet after a restart. */
export async function nextDryRunAt(
  { bus, clock }: DryRunNeeds,
  { wallet, memories, version }: Summary,
): Promise<number | undefined> {
  const standing = (await bus.get(dryRuns, wallet))?.standing;
  const nextAt = standing?.nextAt ?? Number.POSITIVE_INFINITY;
  return standing?.memories === memories && standing.version === version && nextAt > clock.now()
    ? nextAt
    : undefined;
}

/**
 * Dry-runs the standing prediction if it is licensed, and says when to look again. It is run once, and once more when
 * the action falls due if that is hours later, since funds may have come in and prices moved.
 */
export async function dryRunIfDue(needs: DryRunNeeds, wallet: Wallet): Promise<number> {
  const { bus, clock, sealKeys } = needs;
  const state = { ...(await wallet.read()) };
  const { tally, ledger, history } = state;
  const sealed = await standingPrediction(needs, wallet.address, tally);
  if (!sealed) return clock.now() + AWAIT_SEAL_MS;
  const ahead = licensedAhead(sealed.prediction, tally, waitedSince(tally, clock.now()));
  // The agenda builds the steps of chores that are handed over.
  if (!ahead || choresGoverning(state, ahead.action, clock.now()).length > 0) return Number.POSITIVE_INFINITY;

  const { action, withinMs } = ahead;
  const last = await lastDryRun(needs, wallet.address, ledger.lastDryRun);
  const record = recordOf(history, ledger.policy, action);
  const isCurrent = !!last?.isAnnounced && last.forSeq === sealed.seq && sameAction(last.action, action);
  const round = record && currentRound(record, isCurrent ? last.at : clock.now());
  const due = round ? (round.left > 0 ? round.dueAt : round.nextDueAt) : 0;
  const isStale = isCurrent && last.at < due - BYTES_LAST_MS && clock.now() >= due;
  const branchEnds = (tally.lastActivityAt ?? 0) + (withinMs ?? Number.POSITIVE_INFINITY) + 1;
  const nextAt = due > clock.now() ? Math.min(due, branchEnds) : branchEnds;
  if (!isCurrent || isStale) {
    const details = {
      forSeq: sealed.seq,
      action,
      rehearsal: await rehearsalOf(needs, wallet.address, state, action),
    };
    const encrypted = hideDetails(sealKeys.secret, wallet.address, details);
    // The version is the one after the event below.
    const standing = {
      memories: tally.memories,
      version: versionOf(state) + 1,
      nextAt: Number.isFinite(nextAt) ? Math.ceil(nextAt) : null,
    };
    await bus.put(dryRuns, wallet.address, {
      at: clock.now(),
      follows: ledger.lastDryRun,
      encrypted,
      standing,
    });
    await wallet.write((state) => {
      if (state.ledger.lastDryRun !== ledger.lastDryRun) return undefined;
      return { name: 'dry-run' };
    });
  }
  return nextAt;
}

async function rehearsalOf(
  { bus }: DryRunNeeds,
  wallet: string,
  state: WalletState,
  action: Action,
): Promise<Rehearsal> {
  const record = recordOf(state.history, state.ledger.policy, action);
  const [precedents, stepBefore] = await Promise.all([
    loadPrecedents(bus, wallet, record),
    memoryAt(bus, wallet, state.tally.memories),
  ]);
  const precedent = precedents.findLast((candidate) => sameAction(candidate.action, action));
  if (!precedent)
    return { outcome: 'owner-must-sign', reason: 'The owner has no recent transaction like this.' };
  const received = stepBefore?.footprint.received.find(({ coin }) => coin === action.coin);
  const proceeds = precedent.proceedsOf && received ? received : null;
  return bus.ask(rehearse, {
    wallet,
    action,
    precedent: precedent.digest,
    amount: precedent.amount,
    proceeds,
  });
}

export async function lastDryRun(
  { bus, sealKeys }: Needs<'bus' | 'sealKeys'>,
  wallet: string,
  entry: number | null,
): Promise<(DryRunDetails & { at: number; isAnnounced: boolean }) | undefined> {
  const reveal = (encrypted: string): DryRunDetails =>
    revealDetails(sealKeys.secret, { wallet, encrypted }, dryRunDetailsSchema);
  const note = await bus.get(dryRuns, wallet);
  if (note) return { ...reveal(note.encrypted), at: note.at, isAnnounced: note.follows !== entry };
  // Version 0.1 kept the details in the event.
  const event = entry === null ? undefined : await bus.get(permitEvents, keyOf(wallet, entry));
  if (event?.type !== 'shadowright.permit.dry-run' || !event.data.encrypted) return undefined;
  return { ...reveal(event.data.encrypted), at: Date.parse(event.time), isAnnounced: true };
}
