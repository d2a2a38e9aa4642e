import { z } from 'zod';
import { EMPTY_TALLY, tallyMemory, tallySchema } from '../board.ts';
import { tallyChoreMemory } from '../chores/finding/sealed.ts';
import { choreTallySchema, NO_CHORES } from '../chores/finding/tally.ts';
import { actSchema, withAct } from '../chores/hand-over/acts.ts';
import type { Reveal } from '../ledger/details.ts';
import type { PermitEvent } from '../ledger/events.ts';
import { EMPTY_LEDGER, evolve, ledgerSchema } from '../ledger/ledger.ts';
import type { Memory } from '../memory.ts';
import { afterAgentAct, agentWorkSchema, NO_AGENT_WORK } from './agent-work.ts';
import { emptyHistory, historySchema, indexMemory } from './history.ts';
import { stakeOf } from './stakes.ts';

/** All that permits knows about a wallet: a fold of its ledger, and folds of its memories. */
export const walletStateSchema = z.object({
  ledger: ledgerSchema,
  tally: tallySchema,
  history: historySchema,
  /** A `stakeOf` letter for each memory. */
  stakes: z.string(),
  agentWork: agentWorkSchema,
  chores: choreTallySchema,
  /** The latest memories, oldest first. */
  acts: z.array(actSchema),
});
export type WalletState = z.infer<typeof walletStateSchema>;

/** The state before any memory is read. */
export function newWalletState(ledger = EMPTY_LEDGER): WalletState {
  return {
    ledger,
    tally: EMPTY_TALLY,
    history: emptyHistory(),
    stakes: '',
    agentWork: NO_AGENT_WORK,
    chores: NO_CHORES,
    acts: [],
  };
}

/** Adds a memory in place, since copying the history for each would make a long one slow to fold. */
export function addMemory(state: WalletState, stored: Memory): void {
  const memory = asConfirmed(stored, state.ledger.confirmed);
  const before = state.tally;
  state.tally = tallyMemory(before, memory, state.ledger.policy);
  if (state.tally.broken) return;
  indexMemory(state.history, memory, state.ledger.policy, state.tally.hits > before.hits);
  state.stakes += stakeOf(memory, before, state.tally);
  if (memory.byAgent || state.ledger.approvedDigests.includes(memory.digest))
    state.agentWork = afterAgentAct(state.agentWork, memory);
  state.chores = tallyChoreMemory(state.chores, memory, state.ledger.policy);
  state.acts = withAct(state.acts, memory, state.chores);
  if (before.predictor !== state.tally.predictor) state.history.predictorChangedAt = memory.seq;
}

/** A memory never changes, so the owner's word that refused bytes were theirs is laid over it. */
export function asConfirmed(memory: Memory, confirmed: readonly number[]): Memory {
  return memory.refused && confirmed.includes(memory.seq) ? { ...memory, byAgent: false } : memory;
}

/** Adds an event in place. One that changes how memories count gives a new state, which must read them again. */
export function addEvent(state: WalletState, event: PermitEvent, reveal: Reveal): WalletState {
  const ledger = evolve(state.ledger, event, reveal);
  return event.type === 'shadowright.permit.policy' || ledger.confirmed.length > state.ledger.confirmed.length
    ? newWalletState(ledger)
    : Object.assign(state, { ledger });
}

/** Rises with every memory and every entry. */
export function versionOf({ ledger, tally }: WalletState): number {
  return ledger.entries + tally.memories;
}
