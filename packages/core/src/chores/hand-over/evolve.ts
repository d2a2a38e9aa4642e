import { z } from 'zod';
import { totalsByCoin } from '../../amounts.ts';
import type { Reveal } from '../../ledger/details.ts';
import type { PermitEvent } from '../../ledger/events.ts';
import { afterCall } from '../../licence.ts';
import type { Policy } from '../../policy.ts';
import { dueAtOf, roundAt } from '../calendar/schedule.ts';
import {
  doerOf,
  type HandOver,
  type PastRound,
  resumed,
  roundOf,
  rulesUnder,
  savedHandOverSchema,
  standingOf,
  takenStepSchema,
} from './hand-over.ts';

const PAST_ROUNDS = 12;

/** What a `chore-handed-over` event keeps encrypted: the hand-over, and the steps already taken in its first round. */
export const handedOverSchema = savedHandOverSchema.extend({ taken: z.array(takenStepSchema) });

/** The hand-over after one of its chore's events, or undefined if the event leaves it as it is. */
export function evolveHandOver(
  before: HandOver | undefined,
  { type, data, time }: PermitEvent,
  reveal: Reveal,
  policy: Policy,
): HandOver | undefined {
  const now = Date.parse(time);
  if (type === 'shadowright.permit.chore-handed-over') {
    const { taken, ...saved } = reveal(handedOverSchema);
    return { ...resumed(saved), taken, past: before?.past ?? [] };
  }
  if (!before) return undefined;
  const tell = (news: Partial<HandOver['told']>): HandOver => ({
    ...before,
    told: { ...before.told, ...news },
  });
  const call = (handOver: HandOver, miss: HandOver['lastMiss']): HandOver => {
    const standing = afterCall(
      standingOf(handOver, policy),
      rulesUnder(policy, handOver.terms),
      miss === null,
      now,
    );
    return resumingAt({ ...handOver, standing, lastMiss: miss ?? handOver.lastMiss }, data.seq);
  };
  switch (type) {
    case 'shadowright.permit.chore-taken-back':
      return { ...before, takenBackAt: now };
    case 'shadowright.permit.chore-upcoming':
      return tell({ upcoming: roundAt(before.terms, data.dueAt) });
    case 'shadowright.permit.chore-due':
      return tell({ due: roundAt(before.terms, data.dueAt) });
    case 'shadowright.permit.chore-ending':
      return tell({ end: 'ending' });
    case 'shadowright.permit.chore-ended':
      return tell({ end: 'ended' });
    case 'shadowright.permit.chore-step':
      return { ...before, taken: [...before.taken, reveal(takenStepSchema)] };
    case 'shadowright.permit.chore-missed':
      return closed(before, 'missed', now);
    case 'shadowright.permit.chore-skipped':
      return resumingAt(closed(before, 'skipped', now), data.seq);
    case 'shadowright.permit.chore-done': {
      if (!data.handedOver) return undefined;
      const after = closed(before, 'done', before.taken.at(-1)?.at ?? now);
      if (isDoneDifferently(before)) return call(after, 'done-differently');
      return data.by !== 'agent' && standingOf(before, policy).state !== 'licensed'
        ? call(after, null)
        : after;
    }
    case 'shadowright.permit.chore-rejected': {
      const rejected = before.past.find(({ outcome }) => outcome === 'done');
      const past = before.past.map(
        (round): PastRound => (round === rejected ? { ...round, outcome: 'rejected' } : round),
      );
      return call({ ...before, past }, 'rejected');
    }
    case 'shadowright.permit.chore-done-twice':
      return call(before, 'done-twice');
    default:
      return undefined;
  }
}

function isDoneDifferently(handOver: HandOver): boolean {
  const { left, taken } = roundOf(handOver, handOver.round);
  return left.length > 0 || taken.some(({ by, withinTerms }) => by === 'owner' && !withinTerms);
}

function resumingAt(handOver: HandOver, seq: number): HandOver {
  const afterSeq = (handOver.taken[0]?.seq ?? seq + 1) - 1;
  return { ...handOver, resume: { round: handOver.round, afterSeq } };
}

function closed(handOver: HandOver, outcome: PastRound['outcome'], at: number): HandOver {
  const { terms, round, taken } = handOver;
  // Proceeds that a step passes on came in during the round, so they do not count as spent.
  const spent = taken.flatMap((each) => (terms.steps[each.step]?.kind === 'proceeds' ? [] : each.spent));
  const past: PastRound = {
    dueAt: dueAtOf(terms, round),
    closesAt: roundOf(handOver, round).closesAt,
    at,
    outcome,
    by: doerOf(taken),
    digests: taken.map(({ digest }) => digest),
    spent: totalsByCoin(spent),
  };
  return { ...handOver, round: round + 1, taken: [], past: [past, ...handOver.past].slice(0, PAST_ROUNDS) };
}
