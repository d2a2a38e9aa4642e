import { keyOf } from '@shadowright/bus';
import {
  type Activity,
  CATCHING_UP,
  type CheckResult,
  decideCheck,
  InputError,
  liveGrantsBesides,
  messageOf,
  type Network,
  type Objection,
  objectionToBytes,
  objectionToDryRun,
  objectionToWallet,
  precedentSeqs,
  refusal,
  rivalsOf,
  sha256,
  type TransactionBytes,
  toJson,
  unmet,
  type WalletState,
} from '@shadowright/core';
import { decisions, simulate } from '@shadowright/shared';
import type { CheckAnswer } from '@shadowright/shared/api';
import { allowanceDrawnOn, readUnsigned, type Unsigned } from '@shadowright/sui';
import { releaseDeadGrants } from '../grants/release.ts';
import { grantToken } from '../grants/token.ts';
import type { Needs } from '../parts.ts';
import { loadPrecedents, memoryAt } from '../wallets/precedents.ts';
import { standingPrediction } from '../wallets/standing-prediction.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { catchUpWithChain, StaleChainError } from './catch-up.ts';
import { expectedShareOf, isExpected } from './expected.ts';
import { noteWhoseAct } from './whose-act.ts';

export type CheckNeeds = Needs<
  'bus' | 'clock' | 'network' | 'settings' | 'sealKeys' | 'grantKey' | 'directory' | 'repeats'
>;

export interface CheckRequest {
  transaction: string;
  /** The network that the caller believes it is on. */
  network?: Network | undefined;
  /** Who asks. Each caller has a share of the wallet's credits. */
  caller: string;
}

interface DryRun {
  now: number;
  activity: Activity;
  ownedRefs: string[];
}

/** May an agent sign these bytes? Refusals that need no chain come first, and cost no credits. */
export async function check(needs: CheckNeeds, wallet: Wallet, request: CheckRequest): Promise<CheckAnswer> {
  const { clock, network, directory, repeats } = needs;
  const unsigned = read(request.transaction, wallet.address);
  const refuse = (state: WalletState, objection: Objection): CheckResult =>
    refusal(state, [objection], { digest: 'digest' in unsigned ? unsigned.digest : null, now: clock.now() });
  if ('code' in unsigned) return answer(needs, wallet, (state) => refuse(state, unsigned));

  const { digest, landing, program } = unsigned;
  const bytes = { ...landing, digest, base64: request.transaction, programHash: sha256(toJson(program)) };
  const objectionTo = (state: WalletState): Objection | undefined =>
    objectionToBytes(unsigned, { wallet: wallet.address, network, claimed: request.network }) ??
    objectionToWallet(state, { digest, isWatched: directory.watches.has(wallet.address) });

  const before = await wallet.read();
  const early = objectionTo(before);
  if (early) return answer(needs, wallet, (state) => refuse(state, early));
  const repeat = repeats.find(digest, before, clock.now());
  if (repeat) return repeat;

  const expected = await isExpected(needs, wallet.address, before, unsigned);
  const caller = expected ? expectedShareOf(request.caller) : request.caller;
  const dryRun = await runOnChain(needs, wallet, bytes, caller);

  const decideOn = (state: WalletState): CheckResult | Promise<CheckResult> => {
    const late = objectionTo(state);
    if (late) return refuse(state, late);
    return 'code' in dryRun ? refuse(state, dryRun) : decide(needs, wallet.address, state, bytes, dryRun);
  };
  return answer(needs, wallet, decideOn, dryRun.now);
}

/** A spend from the wallet's allowance is the wallet's act, whoever sends it. */
function read(transaction: string, wallet: string): Unsigned | Objection {
  try {
    const unsigned = readUnsigned(transaction);
    return allowanceDrawnOn(unsigned.program, wallet) ? { ...unsigned, sender: wallet } : unsigned;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return unmet('unreadable-transaction', error.message);
  }
}

/** The slow part: catches up with the wallet, simulates the bytes, and finds out whether earlier grants can still land. */
async function runOnChain(
  needs: CheckNeeds,
  wallet: Wallet,
  bytes: TransactionBytes,
  caller: string,
): Promise<DryRun | (Objection & { now?: number })> {
  try {
    const now = await catchUpWithChain(needs, wallet, { digest: bytes.digest, caller });
    if (now === undefined) return CATCHING_UP;
    const simulation = await needs.bus.ask(simulate, {
      wallet: wallet.address,
      transaction: bytes.base64,
      caller,
    });
    if (simulation.outcome !== 'succeeded') return objectionToDryRun(simulation);
    const { activity } = simulation;
    // A grant made since the catch-up is not released here, and then still holds its action.
    const state = await wallet.lastRead();
    const grants = liveGrantsBesides(bytes.digest, state);
    const rivals = rivalsOf({ grants, policy: state.ledger.policy, action: activity.action });
    return { now, activity, ownedRefs: await releaseDeadGrants(needs, wallet, rivals) };
  } catch (error) {
    const objection = unmet('chain-unavailable', `The chain could not be read. ${messageOf(error)}`);
    return error instanceof StaleChainError ? { ...objection, now: error.chainTime } : objection;
  }
}

async function decide(
  needs: CheckNeeds,
  wallet: string,
  state: WalletState,
  bytes: TransactionBytes,
  dryRun: DryRun,
): Promise<CheckResult> {
  const { bus, clock, settings } = needs;
  const { tally } = state;
  const { action } = dryRun.activity;
  const [sealed, unjudged, stepBefore, precedents] = await Promise.all([
    standingPrediction(needs, wallet, tally),
    bus.get(decisions, keyOf(wallet, tally.memories + 1)),
    memoryAt(bus, wallet, tally.memories),
    loadPrecedents(bus, wallet, { seqs: precedentSeqs(state, action) }),
  ]);
  const clockTime = clock.now();
  if (!sealed || unjudged)
    return refusal(state, [CATCHING_UP], { digest: bytes.digest, action, now: clockTime });
  const input = { ...dryRun, clockTime, bytes, sealed, precedents, stepBefore };
  return decideCheck(state, input, settings.GRANT_SECONDS * 1000);
}

/** Decides on the ledger as it stands, and again if another writer gets in first. What it decides is stored before it leaves. */
async function answer(
  needs: CheckNeeds,
  wallet: Wallet,
  decideOn: (state: WalletState) => CheckResult | Promise<CheckResult>,
  chainTime?: number,
): Promise<CheckAnswer> {
  const { clock, network, grantKey, repeats } = needs;
  let result!: CheckResult;
  let state!: WalletState;
  await wallet.write(async (present) => {
    state = present;
    result = await decideOn(present);
    return result.events;
  });
  const { verdict, reasons, digest, grant, request, retryAt } = result;
  const given = { verdict, reasons, digest, grant: null, request, retryAt };
  repeats.keep(given, state, clock.now());
  await noteWhoseAct(needs, wallet.address, state, result, chainTime);
  if (!grant) return given;
  const token = await grantToken(grant, wallet.address, network, grantKey);
  return { ...given, grant: { token, expiresAt: grant.expiresAt } };
}
