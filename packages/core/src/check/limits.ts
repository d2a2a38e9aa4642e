import { amountsVary, mostOf, smallest } from '../amounts.ts';
import type { ActionRecord } from '../wallet/action-record.ts';

/** How much of an action's coin an agent may move. */
export interface Limits {
  least: bigint;
  most: bigint;
  mostInRound: bigint;
}

/** From the owner's recent rounds of the action, and from nothing else. */
export function learnedLimits({ rounds }: ActionRecord): Limits {
  const lows = rounds.map((round) => round.smallest);
  return {
    // A tiny amount would use up the round, and leave the owner believing that it was done.
    least: smallest(lows) / (amountsVary(lows) ? 2n : 1n),
    most: mostOf(rounds.map((round) => round.largest)),
    mostInRound: mostOf(rounds.map((round) => round.total)),
  };
}
