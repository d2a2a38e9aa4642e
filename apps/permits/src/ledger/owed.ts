import { CATEGORIES, canonicalJson, InputError } from '@shadowright/core';
import type { Origin } from '@shadowright/shared';
import type { Dossier } from '../dossier.ts';
import type { PolicyFile } from '../policy-file.ts';
import type { Draft } from './draft.ts';
import { lapseAt, termOf } from './lapse.ts';
import { type Ledger, type PolicySource, policyFrom } from './ledger.ts';

// Each function gives the next event that the ledger owes, by comparing what is so with what was announced.
// A writer that dies halfway therefore leaves nothing undone that the next one will not see.

/** Pauses, policies and grants are not on Walrus, so a wallet that comes from elsewhere starts paused. */
export function owedPause({ entries }: Ledger, { source }: Origin): Draft | undefined {
  return entries === 0 && source !== 'watch' ? { name: 'paused', cause: source } : undefined;
}

export function owedPolicy(
  { policySource }: Ledger,
  file: PolicyFile,
  wallet: string,
): PolicySource | undefined {
  if (file.readAt <= policySource.fileReadAt) return undefined;
  const source = { file: file.documentsFor(wallet), fileReadAt: file.readAt, own: policySource.own };
  if (canonicalJson(source.file) === canonicalJson(policySource.file)) return undefined;
  try {
    policyFrom(source);
    return source;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The new file and the owner's own policy cannot both hold. Nothing is licensed until the owner sets another.
    return { ...source, own: { defaults: { never: true } } };
  }
}

export function owedLicenceChange(dossier: Dossier): Draft | undefined {
  for (const category of CATEGORIES) {
    const announced = dossier.ledger.announced[category].state;
    const { state } = dossier.tally.standings[category];
    if (state === announced) continue;
    if (announced === 'licensed') return { name: 'revoked', category, cause: causeOfRevocation(dossier) };
    if (announced === 'locked') return { name: 'unlocked', category };
    return { name: state === 'licensed' ? 'licensed' : 'locked', category };
  }
  return undefined;
}

function causeOfRevocation({
  tally,
  ledger,
  history,
}: Dossier): Extract<Draft, { name: 'revoked' }>['cause'] {
  if (tally.broken) return 'broken-history';
  if (ledger.policySource.seq === tally.memories) return 'policy';
  return history.handedOverAt === tally.memories ? 'predictor' : 'miss';
}

export function owedLapse(dossier: Dossier, now: number): Draft | undefined {
  for (const category of CATEGORIES) {
    const term = termOf(dossier, category);
    if (!term) continue;
    const { status, at } = lapseAt(term, now);
    if (status === dossier.ledger.announced[category].lapse) continue;
    if (status === 'lapsing') return { name: 'lapsing', category, lapsesAt: at };
    return { name: status === 'lapsed' ? 'lapsed' : 'revived', category };
  }
  return undefined;
}
