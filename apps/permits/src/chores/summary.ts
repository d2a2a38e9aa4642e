import { nextChoreEventAt, type WalletState } from '@shadowright/core';
import { z } from 'zod';

export const choreSummarySchema = z.object({
  licensed: z.int(),
  handedOver: z.int(),
  rounds: z.object({ due: z.int(), done: z.int(), missed: z.int() }),
  /** Whether a round has fallen due and is not over. */
  isDue: z.boolean(),
  nextEventAt: z.int().nullable(),
});

/** What the metrics and the upkeep need to know of a wallet's chores. */
export function summariseChores(state: WalletState): z.infer<typeof choreSummarySchema> | undefined {
  const { chores, handOvers, roundCounts } = state.ledger;
  if (Object.keys(chores).length === 0) return undefined;
  const running = Object.values(handOvers).filter(
    ({ takenBackAt, told }) => takenBackAt === null && told.end !== 'ended',
  );
  return {
    licensed: Object.values(chores).filter(({ licensed }) => licensed).length,
    handedOver: running.length,
    rounds: roundCounts,
    isDue: running.some(({ told, round, taken }) => told.due === round || taken.length > 0),
    nextEventAt: nextChoreEventAt(state),
  };
}
