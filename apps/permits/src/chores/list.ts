import {
  asConfirmed,
  type Chore,
  choresOf,
  type FoundChore,
  objectionToWallet,
  proposeTerms,
  type Reason,
  type Series,
  type StepTerms,
  type Terms,
  UTC,
  type WalletState,
} from '@shadowright/core';
import type { ChoreView } from '@shadowright/shared/api';
import type { Needs } from '../parts.ts';
import { memoryAt } from '../wallets/precedents.ts';
import { loadSteps } from './found.ts';
import { choreView, soonestFirst, type Viewing } from './views.ts';

export type ListNeeds = Needs<'bus' | 'clock' | 'directory'>;

/** A series is replaced whenever it changes, so what was learned from one holds for as long as it is there. */
const learnedSteps = new WeakMap<Series, StepTerms[]>();

async function stepsOf(
  { bus }: ListNeeds,
  wallet: string,
  state: WalletState,
  chore: FoundChore,
): Promise<StepTerms[]> {
  const known = learnedSteps.get(chore.series);
  if (known) return known;
  const { chores, ledger } = state;
  const steps = await loadSteps(chores, chore, async (seq) => {
    const memory = await memoryAt(bus, wallet, seq);
    return memory && !asConfirmed(memory, ledger.confirmed).byAgent ? memory : undefined;
  });
  learnedSteps.set(chore.series, steps);
  return steps;
}

export async function proposalFor(
  needs: ListNeeds,
  { wallet, state, timeZone }: { wallet: string; state: WalletState; timeZone?: string | undefined },
  chore: Chore,
): Promise<Terms> {
  const latest = chore.handOver ?? Object.values(state.ledger.handOvers).at(-1);
  return proposeTerms(chore, {
    state,
    // A hand-over keeps its zone until the owner changes its terms.
    timeZone: timeZone ?? latest?.terms.timeZone ?? UTC,
    now: needs.clock.now(),
    learned: chore.found ? await stepsOf(needs, wallet, state, chore.found) : [],
  });
}

/** Why nothing can be allowed in this wallet now, or null. */
export function blockedBy(
  { directory }: Needs<'directory'>,
  wallet: string,
  state: WalletState,
): Reason | null {
  const objection = objectionToWallet(state, { digest: '', isWatched: directory.watches.has(wallet) });
  return objection ? { code: objection.code, message: objection.message } : null;
}

export function viewingOf(needs: ListNeeds, wallet: string, state: WalletState): Viewing {
  const { directory, clock } = needs;
  return { directory, ledger: state.ledger, now: clock.now(), blocked: blockedBy(needs, wallet, state) };
}

/** A wallet's chores, soonest due first. It costs no credits. */
export async function choreViews(
  needs: ListNeeds,
  wallet: string,
  state: WalletState,
  timeZone?: string,
): Promise<ChoreView[]> {
  const viewing = viewingOf(needs, wallet, state);
  const views = choresOf(state, viewing.now).map(async (chore) =>
    choreView(viewing, chore, await proposalFor(needs, { wallet, state, timeZone }, chore)),
  );
  return soonestFirst(await Promise.all(views));
}
