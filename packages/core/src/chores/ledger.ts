import { z } from 'zod';
import { amountOf } from '../amounts.ts';
import type { Reveal } from '../ledger/details.ts';
import type { PermitEvent } from '../ledger/events.ts';
import { afterCall } from '../licence.ts';
import type { Policy } from '../policy.ts';
import { dueAtOf, roundAt } from './calendar/schedule.ts';
import {
  doerOf,
  type HandOver,
  handOverSchema,
  type PastRound,
  resumed,
  roundOf,
  rulesUnder,
  savedHandOverSchema,
  standingOf,
  takenStepSchema,
} from './hand-over/hand-over.ts';

const PAST_ROUNDS = 12;
/** More than the acts that `nextProgress` looks back on. */
const COUNTED_KEPT = 32;

/** The ledger's fold of its chore events. */
export const choresShape = {
  /** What subscribers have been told about each chore. `doneAt` is the latest round under a category's licence. */
  chores: z.record(z.string(), z.object({ licensed: z.boolean(), doneAt: z.int() })),
  /** Time alone has revoked or stopped a chore up to here, so an older memory cannot bring it back. */
  choresAsOf: z.int(),
  handOvers: z.record(z.string(), handOverSchema),
  /** The latest memories that a hand-over has counted. Each counts for one chore only. */
  counted: z.array(z.int()),
  /** How many handed-over rounds have ever been due, done and missed. */
  roundCounts: z.object({ due: z.int(), done: z.int(), missed: z.int() }),
};
type Chores = z.infer<z.ZodObject<typeof choresShape>>;

export const NO_CHORE_EVENTS: Chores = {
  chores: {},
  choresAsOf: 0,
  handOvers: {},
  counted: [],
  roundCounts: { due: 0, done: 0, missed: 0 },
};

/** What a `chore-handed-over` event keeps encrypted: the hand-over, and the steps already taken in its first round. */
export const handedOverSchema = savedHandOverSchema.extend({ taken: z.array(takenStepSchema) });

export function evolveChores(
  before: Chores & { policy: Policy },
  event: PermitEvent,
  reveal: Reveal,
): Partial<Chores> {
  const { type, data } = event;
  if (!type.startsWith('shadowright.permit.chore-') || !('chore' in data) || data.chore === null) return {};
  const handOver = evolveHandOver(before.handOvers[data.chore], event, reveal, before.policy);
  return {
    ...evolveAnnounced(before, data.chore, event),
    ...(handOver && { handOvers: { ...before.handOvers, [data.chore]: handOver } }),
    roundCounts: countRounds(before, data.chore, handOver),
    counted: [...before.counted, ...countedBy(event, handOver)].slice(-COUNTED_KEPT),
  };
}

/** A round that is done before it is announced as due counts as due too. */
function countRounds(
  { handOvers, roundCounts }: Chores,
  id: string,
  after: HandOver | undefined,
): Chores['roundCounts'] {
  const before = handOvers[id];
  if (!before || !after) return roundCounts;
  const outcome = after.past[0]?.dueAt === before.past[0]?.dueAt ? undefined : after.past[0]?.outcome;
  const fellDue = after.told.due > before.told.due || (outcome === 'done' && before.told.due < before.round);
  return {
    due: roundCounts.due + Number(fellDue),
    done: roundCounts.done + Number(outcome === 'done'),
    missed: roundCounts.missed + Number(outcome === 'missed'),
  };
}

function countedBy({ type, data }: PermitEvent, handOver: HandOver | undefined): number[] {
  if (type === 'shadowright.permit.chore-done-twice') return [data.memory];
  return type === 'shadowright.permit.chore-step'
    ? (handOver?.taken.slice(-1).map(({ seq }) => seq) ?? [])
    : [];
}

function evolveAnnounced(
  { chores, choresAsOf }: Chores,
  id: string,
  { type, data }: PermitEvent,
): Partial<Chores> {
  const { [id]: known = { licensed: false, doneAt: 0 }, ...others } = chores;
  const announce = (news: Partial<typeof known>): Partial<Chores> => ({
    chores: { ...others, [id]: { ...known, ...news } },
  });
  switch (type) {
    case 'shadowright.permit.chore-found':
      return announce({});
    case 'shadowright.permit.chore-licensed':
      return announce({ licensed: true });
    case 'shadowright.permit.chore-revoked':
      return { ...announce({ licensed: false }), choresAsOf: Math.max(choresAsOf, data.asOf) };
    case 'shadowright.permit.chore-stopped':
      return { chores: others, choresAsOf: Math.max(choresAsOf, data.asOf) };
    case 'shadowright.permit.chore-done':
      return data.handedOver ? {} : announce({ doneAt: data.dueAt });
    default:
      return {};
  }
}

function evolveHandOver(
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
  // What one step passes on to the next never was the wallet's to lose.
  const spent = taken.flatMap((each) => (terms.steps[each.step]?.kind === 'proceeds' ? [] : each.spent));
  const past: PastRound = {
    dueAt: dueAtOf(terms, round),
    closesAt: roundOf(handOver, round).closesAt,
    at,
    outcome,
    by: doerOf(taken),
    digests: taken.map(({ digest }) => digest),
    spent: [...new Set(spent.map(({ coin }) => coin))].map((coin) => ({
      coin,
      amount: amountOf(spent, coin),
    })),
  };
  return { ...handOver, round: round + 1, taken: [], past: [past, ...handOver.past].slice(0, PAST_ROUNDS) };
}
