import {
  type Activity,
  type ChoreTally,
  choresOf,
  EMPTY_LEDGER,
  type FoundChore,
  learnSteps,
  newWalletState,
  proposeTerms,
  type StepTerms,
  seqsOfSteps,
} from '@shadowright/core';
import type { ChoreView } from '@shadowright/shared/api';
import type { CoinNames } from '../views/views.ts';
import { choreView, soonestFirst } from './views.ts';

/** One of the owner's own decisions, or undefined for an agent's. */
export type LoadDecision = (seq: number) => Activity | undefined | Promise<Activity | undefined>;

export async function loadSteps(
  tally: ChoreTally,
  chore: FoundChore,
  load: LoadDecision,
): Promise<StepTerms[]> {
  const loaded = new Map(
    await Promise.all(seqsOfSteps(chore).map(async (seq) => [seq, await load(seq)] as const)),
  );
  return learnSteps(tally, chore, (seq) => loaded.get(seq));
}

/** The chores of a history that no instance watches, as the route would give them. */
export async function viewsOfHistory(
  chores: ChoreTally,
  options: { load: LoadDecision; coins: CoinNames['coins']; now: number; timeZone: string },
): Promise<ChoreView[]> {
  const { load, coins, now, timeZone } = options;
  const state = { ...newWalletState(), chores };
  const viewing = { directory: { coins }, ledger: EMPTY_LEDGER, now, blocked: null };
  const views = choresOf(state, now).map(async (chore) => {
    const learned = chore.found ? await loadSteps(chores, chore.found, load) : [];
    return choreView(viewing, chore, proposeTerms(chore, { state, timeZone, now, learned }));
  });
  return soonestFirst(await Promise.all(views));
}
