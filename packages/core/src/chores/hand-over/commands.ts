import type { z } from 'zod';
import { actionKey } from '../../action.ts';
import { InputError } from '../../errors.ts';
import type { Draft } from '../../ledger/draft.ts';
import type { WalletState } from '../../wallet/state.ts';
import { roundAt } from '../calendar/schedule.ts';
import { type Chore, covers } from '../chores.ts';
import type { handedOverSchema } from './evolve.ts';
import { nextRoundOf } from './hand-over.ts';
import type { Terms } from './terms.ts';

// What an owner can do with a chore. Each function gives the event, or nothing if there is nothing to do it to.

const MAX_HAND_OVERS = 50;

export function decideHandOver(
  state: WalletState,
  chore: Chore,
  given: { proposed: Terms; terms: Terms },
  now: number,
): Draft {
  const { id, found, handOver: before, standing } = chore;
  const { proposed, terms } = given;
  const others = Object.entries(state.ledger.handOvers).filter(([other]) => other !== id);
  if (others.length >= MAX_HAND_OVERS)
    throw new InputError(`A wallet can hand over at most ${MAX_HAND_OVERS} chores.`);
  const twin = found && others.find(([, other]) => covers(other, found, now));
  if (twin) throw new InputError(`Chore ${twin[0]} does this already. Take that one back first.`);

  // A round that is under way goes on if its steps are still the same. Otherwise it is over, so that none is done twice.
  const taken = before && roundAt(terms, before.taken[0]?.at ?? 0) === 0 ? before.taken : [];
  const keysOf = ({ steps }: Terms): string => steps.map(({ action }) => actionKey(action)).join();
  const goesOn = before === undefined || taken.length === 0 || keysOf(before.terms) === keysOf(terms);
  const actions = [
    ...(before?.governs ?? []),
    ...[...proposed.steps, ...terms.steps].map(({ action }) => action),
  ];
  const details: z.infer<typeof handedOverSchema> = {
    terms,
    since: before?.takenBackAt === null ? before.since : now,
    takenBackAt: null,
    governs: [...new Map(actions.map((action) => [actionKey(action), action])).values()],
    standing,
    lastMiss: before?.lastMiss ?? null,
    resume: { round: goesOn ? 0 : 1, afterSeq: goesOn && taken[0] ? taken[0].seq - 1 : state.tally.memories },
    taken: goesOn ? taken : [],
  };
  return { name: 'chore-handed-over', chore: id, endsAt: terms.endsAt, details };
}

export function decideTakeBack({ id, handOver }: Chore): Draft | undefined {
  return handOver?.takenBackAt === null ? { name: 'chore-taken-back', chore: id } : undefined;
}

/** Rounds that have closed since the last upkeep must be stored as missed first. */
export function decideSkip({ id, handOver }: Chore, now: number): Draft | undefined {
  const round = handOver && nextRoundOf(handOver, now);
  return round && { name: 'chore-skipped', chore: id, dueAt: round.dueAt };
}

export function decideReject({ id, handOver }: Chore): Draft | undefined {
  const last = handOver?.past.find(({ outcome }) => outcome === 'done' || outcome === 'rejected');
  return last?.outcome === 'done' ? { name: 'chore-rejected', chore: id, dueAt: last.dueAt } : undefined;
}
