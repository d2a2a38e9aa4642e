import { CATEGORIES } from '../action.ts';
import { decideChores, decideChoresOnTime } from '../chores/decide.ts';
import { InputError } from '../errors.ts';
import { canonicalJson } from '../json.ts';
import type { Policy, PolicyDocument } from '../policy.ts';
import { decideIgnoredRefusal } from '../requests/answering.ts';
import type { WalletState } from '../wallet/state.ts';
import type { SavedControls } from './controls.ts';
import type { Draft } from './draft.ts';
import { lapseOf } from './lapse.ts';
import type { Ledger } from './ledger.ts';
import { type PolicySource, policyFrom } from './policy-source.ts';
import { raisedLimits } from './raised-limits.ts';
import { decideRecoveryPause, type RecoveryMark } from './recovery.ts';

// Each function gives the next event that is due, by comparing what is so with what the ledger has announced.
// A writer that dies halfway therefore leaves nothing undone that the next one will not see.

/** What a wallet's ledger must reflect besides its memories. */
export interface WalletSetup {
  origin: {
    inherited: number;
    source: 'watch' | 'restore' | 'import' | 'forgotten';
    saved?: SavedControls | undefined;
  };
  /** The parts of the operator's policy file that apply to the wallet, and when the file was read. */
  file: { documents: PolicyDocument[]; readAt: number };
  recovery?: RecoveryMark | undefined;
}

/** The next event that the memories or the set-up call for. Asked after every memory, so it must be quick. */
export function decideNext(state: WalletState, { origin, file, recovery }: WalletSetup): Draft | undefined {
  const { ledger, tally } = state;
  // Memories from before the ledger's last entry need no events: other writers have stored those already.
  if (tally.memories < ledger.seq && !tally.broken) return undefined;
  return (
    decideFirstPause(ledger, origin) ??
    decideRecoveryPause(ledger, recovery) ??
    decideIgnoredRefusal(state, origin.inherited) ??
    decideLicenceChange(state) ??
    decideFilePolicy(ledger, file) ??
    decideChores(state)
  );
}

/** The next event that the passing of time calls for. */
export function decideOnTime(state: WalletState, now: number): Draft | undefined {
  return decideLapse(state, now) ?? decideChoresOnTime(state, now);
}

/** Throws an `InputError` if the documents make an impossible policy. */
export function policyDraft(source: PolicySource, before?: Policy): Draft {
  const policy = policyFrom(source);
  const raised = before ? raisedLimits(before, policy) : [];
  return { name: 'policy', policyId: policy.id, raised: raised.length > 0, details: { ...source, raised } };
}

/** Grants made elsewhere are unknown here, so a wallet that comes from elsewhere starts paused, with its controls. */
function decideFirstPause({ entries }: Ledger, { source, saved }: WalletSetup['origin']): Draft | undefined {
  if (entries > 0 || source === 'watch') return undefined;
  return { name: 'paused', cause: source, ...(saved && { controlsAsOf: saved.at, details: saved }) };
}

function decideFilePolicy(
  { policySource, policy, entries }: Ledger,
  file: WalletSetup['file'],
): Draft | undefined {
  if (file.readAt <= policySource.fileReadAt) return undefined;
  // The policy file that a wallet came with holds until this instance has one of its own.
  if (policySource.fileReadAt === 0 && file.documents.length === 0) return undefined;
  if (canonicalJson(file.documents) === canonicalJson(policySource.file)) return undefined;
  const source = { file: file.documents, fileReadAt: file.readAt, own: policySource.own };
  try {
    return policyDraft(source, entries > 0 ? policy : undefined);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The new file and the owner's own policy cannot both hold. Nothing is licensed until the owner sets another.
    return policyDraft({ ...source, own: { defaults: { never: true } } });
  }
}

function decideLicenceChange(wallet: WalletState): Draft | undefined {
  for (const category of CATEGORIES) {
    const announced = wallet.ledger.announced[category].state;
    const { state } = wallet.tally.standings[category];
    if (state === announced) continue;
    if (announced === 'licensed') return { name: 'revoked', category, cause: causeOfRevocation(wallet) };
    if (announced === 'locked') return { name: 'unlocked', category };
    return { name: state === 'licensed' ? 'licensed' : 'locked', category };
  }
  return undefined;
}

function causeOfRevocation({
  tally,
  ledger,
  history,
}: WalletState): Extract<Draft, { name: 'revoked' }>['cause'] {
  if (tally.broken) return 'broken-history';
  if (ledger.policySource.seq === tally.memories) return 'policy';
  return history.predictorChangedAt === tally.memories ? 'predictor' : 'miss';
}

function decideLapse(state: WalletState, now: number): Draft | undefined {
  for (const category of CATEGORIES) {
    const lapse = lapseOf(state, category, now);
    if (!lapse || lapse.status === state.ledger.announced[category].lapse) continue;
    if (lapse.status === 'lapsing') return { name: 'lapsing', category, lapsesAt: lapse.at };
    return { name: lapse.status === 'lapsed' ? 'lapsed' : 'revived', category };
  }
  return undefined;
}
