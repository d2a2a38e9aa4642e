import { sameAction } from '../action.ts';
import { type LicenceRules, type Standing, UNPROVEN } from '../licence.ts';
import type { WalletState } from '../wallet/state.ts';
import { type FoundChore, findChores } from './finding/find.ts';
import { type HandOver, isRunning, rulesUnder, standingOf } from './hand-over/hand-over.ts';

/** A chore that the memories show, that the owner has handed over, or both. */
export type Chore = { id: string; standing: Standing; rules: LicenceRules } & (
  | { found: FoundChore; handOver: undefined }
  | { found: FoundChore | undefined; handOver: HandOver }
);

export function choresOf(
  { chores, ledger, tally }: Pick<WalletState, 'chores' | 'ledger' | 'tally'>,
  now: number,
): Chore[] {
  const { handOvers, policy } = ledger;
  const found = findChores(chores, policy, now);
  const handedOver = Object.entries(handOvers).map(([id, handOver]): Chore => {
    const own = found.find((chore) => chore.id === id);
    // Once the owner has gone back to doing it by hand, their rounds are the evidence again.
    const isOwnersAgain =
      (own?.series.rounds.at(-1)?.at ?? 0) > (handOver.takenBackAt ?? handOver.terms.endsAt);
    const evidence =
      own && isOwnersAgain
        ? own
        : { standing: standingOf(handOver, policy), rules: rulesUnder(policy, handOver.terms) };
    return { id, found: own, handOver, standing: evidence.standing, rules: evidence.rules };
  });
  const others = found
    .filter(
      (chore) =>
        !(chore.id in handOvers) && !Object.values(handOvers).some((each) => covers(each, chore, now)),
    )
    .map(
      (chore): Chore => ({
        id: chore.id,
        found: chore,
        handOver: undefined,
        standing: chore.standing,
        rules: chore.rules,
      }),
    );
  const all = [...handedOver, ...others];
  return tally.broken ? all.map((chore) => ({ ...chore, standing: UNPROVEN })) : all;
}

/** Whether a hand-over already does this chore's work under another id. Two would do each round twice. */
export function covers(handOver: HandOver, { series }: FoundChore, now: number): boolean {
  return (
    isRunning(handOver, now) &&
    handOver.terms.steps.some(({ action, shared }) => !shared && sameAction(action, series.action))
  );
}
