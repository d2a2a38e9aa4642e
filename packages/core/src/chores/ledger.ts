import { z } from 'zod';
import type { Reveal } from '../ledger/details.ts';
import type { PermitEvent } from '../ledger/events.ts';
import type { Policy } from '../policy.ts';
import { evolveHandOver } from './hand-over/evolve.ts';
import { type HandOver, handOverSchema } from './hand-over/hand-over.ts';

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
