import { EMPTY_TALLY, type Memory, tallyMemory, tallySchema } from '@shadowright/core';
import { z } from 'zod';
import { emptyHistory, historySchema, indexMemory } from './history.ts';
import { EMPTY_LEDGER, ledgerSchema } from './ledger/ledger.ts';

/** All that permits knows about a wallet: a fold of its ledger, and two of its memories. */
export const dossierSchema = z.object({ ledger: ledgerSchema, tally: tallySchema, history: historySchema });
export type Dossier = z.infer<typeof dossierSchema>;

/** A dossier that has read no memory yet. */
export function newDossier(ledger = EMPTY_LEDGER): Dossier {
  return { ledger, tally: EMPTY_TALLY, history: emptyHistory() };
}

export function fileMemory(dossier: Dossier, memory: Memory): void {
  const before = dossier.tally;
  dossier.tally = tallyMemory(before, memory, dossier.ledger.policy);
  if (dossier.tally.broken) return;
  indexMemory(dossier.history, memory, dossier.ledger.policy, dossier.tally.hits > before.hits);
  if (before.predictor !== dossier.tally.predictor) dossier.history.handedOverAt = memory.seq;
}
