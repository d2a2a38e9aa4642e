import {
  CATEGORIES,
  canonicalJson,
  lapseDatesOf,
  liveGrants,
  type PolicyDocument,
  sha256,
  versionOf,
  type WalletState,
} from '@shadowright/core';
import { summariseChores } from '../chores/summary.ts';
import type { Summary } from '../streams.ts';

/** The little that the wallet list, the metrics and the upkeep need of a wallet's state. */
export function summarise(address: string, wallet: WalletState): Summary {
  const { tally, ledger, history } = wallet;
  return {
    wallet: address,
    version: versionOf(wallet),
    memories: tally.memories,
    hits: tally.hits,
    agentActs: tally.agentActs,
    calls: tally.calls,
    lastActivityAt: tally.lastActivityAt,
    paused: ledger.paused,
    chores: summariseChores(wallet),
    hasLiveGrants: liveGrants(wallet).length > 0,
    policyFile: fingerprint(ledger.policySource.file),
    licences: CATEGORIES.map((category) => {
      const { state, memories, hits, revocations } = tally.standings[category];
      const dates = lapseDatesOf(wallet, category);
      const lapse = dates && { ...dates, announced: ledger.announced[category].lapse };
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
