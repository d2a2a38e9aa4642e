import { sameAction } from '../../action.ts';
import type { Draft } from '../../ledger/draft.ts';
import { sameUnderPolicy } from '../../policy.ts';
import { DAY } from '../../primitives.ts';
import { SITTING_MS } from '../../sitting.ts';
import type { WalletState } from '../../wallet/state.ts';
import { periodOf, roundAt } from '../calendar/schedule.ts';
import type { Act } from './acts.ts';
import { doerOf, type HandOver, isRunning, type OpenRound, roundOf, type TakenStep } from './hand-over.ts';
import { grantFor, isPartOf, stepsLike } from './part-of.ts';
import { allowsSize } from './step-terms.ts';

export const ENDING_NOTICE_MS = 7 * DAY;

/** The next event that the latest memories call for in a handed-over chore. */
export function decideProgress(state: WalletState, chore: string, handOver: HandOver): Draft | undefined {
  const { terms, resume, taken } = handOver;
  if (taken.length > 0) {
    const round = roundOf(handOver, handOver.round);
    if (round.left.length === 0) return done(chore, round);
  }
  for (const act of state.acts) {
    if (act.seq <= resume.afterSeq || state.ledger.counted.includes(act.seq)) continue;
    if (!isRunning(handOver, act.at) || !isPartOf(state, chore, handOver, act)) continue;
    const index = roundAt(terms, act.at);
    const draft =
      index < handOver.round
        ? doneTwice(state, chore, handOver, act)
        : (overdue(chore, handOver, act.at) ?? takeStep(state, chore, roundOf(handOver, index), act));
    if (draft) return draft;
  }
  return undefined;
}

function takeStep(state: WalletState, chore: string, round: OpenRound, act: Act): Draft | undefined {
  const { seq, at, digest, action, size, spent, received } = act;
  const alike = round.left.filter((step) => sameUnderPolicy(state.ledger.policy, step.action, action));
  const fitting = alike.find((step) => sameAction(step.action, action) && allowsSize(step, round, size));
  const step = fitting ?? alike[0];
  if (!step) {
    const isRepeat = !act.byAgent && !grantFor(state, act) && stepsLike(state, round.steps, act).length > 0;
    return isRepeat && doerOf(round.taken) === 'agent'
      ? { name: 'chore-done-twice', chore, memory: seq }
      : undefined;
  }
  const wasAsked = state.ledger.requests.some((request) => request.digest === digest);
  const by = act.byAgent ? 'agent' : grantFor(state, act) ? 'approved' : 'owner';
  const details: TakenStep = {
    step: step.index,
    seq,
    at,
    digest,
    by,
    withinTerms: !!fitting || wasAsked,
    spent,
    received,
  };
  return { name: 'chore-step', chore, dueAt: round.dueAt, details };
}

/** The owner's first act in a round that the agent has finished. */
function doneTwice(
  state: WalletState,
  chore: string,
  { past, lastMiss, standing }: HandOver,
  act: Act,
): Draft | undefined {
  const round = past.findLast(({ closesAt }) => act.at < closesAt);
  const wasAgents = round?.outcome === 'done' && round.by !== 'owner' && round.at <= act.at;
  const isCounted = lastMiss === 'done-twice' && standing.calls.at(-1) === false;
  if (!wasAgents || isCounted || act.byAgent || grantFor(state, act)) return undefined;
  return { name: 'chore-done-twice', chore, memory: act.seq };
}

function done(chore: string, { dueAt, taken }: OpenRound): Draft {
  return { name: 'chore-done', chore, dueAt, by: doerOf(taken) ?? 'agent', handedOver: true };
}

/** When the first round that is not over ends: as it closes, or with the sitting in which the owner left it unfinished. */
function endOf({ taken, closesAt }: OpenRound): number {
  const last = taken.at(-1);
  return last?.by === 'owner' ? Math.min(closesAt, last.at + SITTING_MS + 1) : closesAt;
}

function overdue(chore: string, handOver: HandOver, now: number): Draft | undefined {
  const round = roundOf(handOver, handOver.round);
  if (now < endOf(round) || round.dueAt >= handOver.terms.endsAt) return undefined;
  return doerOf(round.taken) === 'owner'
    ? done(chore, round)
    : { name: 'chore-missed', chore, dueAt: round.dueAt };
}

/** What time will bring to a hand-over if nothing else happens, soonest first. */
export function timetableOf(chore: string, handOver: HandOver): { at: number; draft: Draft }[] {
  const { terms, told, takenBackAt } = handOver;
  if (takenBackAt !== null || told.end === 'ended') return [];
  const { endsAt } = terms;
  const periodMs = periodOf(terms.schedule);
  const round = roundOf(handOver, handOver.round);
  const { index, opensAt, dueAt, closesAt } = round;
  const isAllowed = dueAt < endsAt;
  const entries: [boolean, number, Draft | undefined][] = [
    [
      isAllowed && told.upcoming < index,
      opensAt - Math.min(DAY, periodMs / 4),
      { name: 'chore-upcoming', chore, dueAt, opensAt },
    ],
    [isAllowed && told.due < index, dueAt, { name: 'chore-due', chore, dueAt, closesAt }],
    [isAllowed, endOf(round), overdue(chore, handOver, endOf(round))],
    [told.end === null, endsAt - ENDING_NOTICE_MS, { name: 'chore-ending', chore, endsAt }],
    [true, endsAt, { name: 'chore-ended', chore }],
  ];
  return entries
    .flatMap(([applies, at, draft]) => (applies && draft ? { at: Math.round(at), draft } : []))
    .sort((a, b) => a.at - b.at);
}
