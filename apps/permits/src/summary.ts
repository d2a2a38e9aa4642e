import { CATEGORIES, canonicalJson, type PolicyDocument, sha256 } from '@shadowright/core';
import type { Summary } from '@shadowright/shared';
import { versionOf } from './book.ts';
import type { Dossier } from './dossier.ts';
import { termOf } from './ledger/lapse.ts';

/** The little that the wallet list, the metrics and the upkeep need of a dossier. */
export function summarise(wallet: string, dossier: Dossier): Summary {
  const { tally, ledger, history } = dossier;
  return {
    wallet,
    version: versionOf(dossier),
    memories: tally.memories,
    hits: tally.hits,
    agentActs: tally.agentActs,
    calls: tally.calls,
    lastActivityAt: tally.lastActivityAt,
    paused: ledger.paused,
    policyFile: fingerprint(ledger.policySource.file),
    licences: CATEGORIES.map((category) => {
      const { state, memories, hits, revocations } = tally.standings[category];
      const term = termOf(dossier, category);
      const lapse = term && { ...term, announced: ledger.announced[category].lapse };
      return { category, state, memories, hits, revocations, lapse };
    }),
    callsByConfidence: history.calibration.map(({ calls }) => calls),
    hitsByConfidence: history.calibration.map(({ hits }) => hits),
    verdicts: { ...ledger.verdicts },
  };
}

export function fingerprint(documents: PolicyDocument[]): string {
  return sha256(canonicalJson(documents)).slice(0, 12);
}
