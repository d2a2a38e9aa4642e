import { amountOf, smallest } from '../amounts.ts';
import type { StandingPrediction } from '../check/facts.ts';
import { learnedLimits } from '../check/limits.ts';
import { outlookOf } from '../check/outlook.ts';
import { currentRound, usualRepeats } from '../check/pace/pace.ts';
import type { Precedent } from '../check/precedent.ts';
import { choresGoverning } from '../chores/hand-over/rules.ts';
import { lapseOf } from '../ledger/lapse.ts';
import type { ActionRecord } from '../wallet/action-record.ts';
import type { WalletState } from '../wallet/state.ts';
import { narrowed, type Permission } from './permission.ts';

/** The owner's actions that have a rhythm, lie in a licensed category, and belong to no hand-over. */
export function licensedRecords(state: WalletState, now: number): ActionRecord[] {
  return Object.values(state.history.actions).filter(
    (record) =>
      state.tally.standings[record.action.category].state === 'licensed' &&
      currentRound(record, now) !== undefined &&
      choresGoverning(state, record.action, now).length === 0,
  );
}

export interface LicensedAction {
  record: ActionRecord;
  precedents: Precedent[];
  sealed: StandingPrediction;
}

/** A later round is promised only if the standing prediction, the licence and the pace would all allow it then. */
export function permissionByLicence(state: WalletState, licensed: LicensedAction, now: number): Permission {
  const { record, precedents, sealed } = licensed;
  const { action } = record;
  const objectionsAt = (time: number) => outlookOf(state, action, sealed, time).objections;
  const round = currentRound(record, now);
  const open = round?.left ? round : undefined;
  const dueAt = open?.dueAt ?? round?.nextDueAt ?? now;
  const allowedAt = [now, open ? now : (round?.nextOpensAt ?? now), dueAt].find(
    (time) => time >= now && objectionsAt(time).length === 0,
  );

  const { least, most, mostInRound } = learnedLimits(record);
  const range = { least, most: smallest([most, mostInRound - (open?.moved ?? 0n)]) };
  const spends = precedents.some(({ footprint }) => amountOf(footprint.spent, action.coin) > 0n);
  const isSpentUp = spends && range.most < least;
  const timing = allowedAt === now ? 'now' : 'later';
  return narrowed(
    state,
    {
      action,
      chore: null,
      state: allowedAt === undefined || isSpentUp ? 'held' : timing,
      reasons: objectionsAt(allowedAt === undefined ? Math.max(now, dueAt) : now),
      range: spends ? range : null,
      passesOnProceeds: precedents.filter(({ proceedsOf }) => proceedsOf).length * 2 > precedents.length,
      repeats: usualRepeats(record),
      opensAt: allowedAt === now ? (open?.opensAt ?? now) : (allowedAt ?? null),
      dueAt,
      endsAt: lapseOf(state, action.category, now)?.at ?? null,
    },
    now,
  );
}
