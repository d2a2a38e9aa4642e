import { keyOf } from '@shadowright/bus';
import {
  type Activity,
  CATCHING_UP,
  type CheckResult,
  checkDraft,
  decideCheck,
  habitOf,
  InputError,
  messageOf,
  type Network,
  type Objection,
  objectionToBytes,
  objectionToDryRun,
  objectionToWallet,
  refusal,
  unmet,
  type WalletState,
} from '@shadowright/core';
import { decisions, grantedDigests, simulate } from '@shadowright/shared';
import type { CheckAnswer } from '@shadowright/shared/api';
import { readUnsigned, type Unsigned } from '@shadowright/sui';
import type { Needs } from '../parts.ts';
import { loadPrecedents, memoryAt } from '../wallets/precedents.ts';
import { standingPrediction } from '../wallets/standing-prediction.ts';
import type { Wallet } from '../wallets/wallet.ts';
import { catchUpWithChain } from './catch-up.ts';
import { grantToken } from './grant-token.ts';

export type CheckNeeds = Needs<
  'bus' | 'clock' | 'network' | 'settings' | 'sealKeys' | 'grantKey' | 'directory'
>;

export interface CheckRequest {
  transaction: string;
  /** The network that the caller believes it is on. */
  network?: Network | undefined;
}

/** May an agent sign these bytes? The cheapest refusals come first, and the answer is stored before it leaves. */
export async function check(needs: CheckNeeds, wallet: Wallet, request: CheckRequest): Promise<CheckAnswer> {
  const { network, directory } = needs;
  const refuse = (objection: Objection, digest: string | null): Promise<CheckAnswer> =>
    record(needs, wallet, async () => refusal([objection], digest));

  const unsigned = read(request.transaction);
  if ('code' in unsigned) return refuse(unsigned, null);
  const { digest } = unsigned;
  const objectionTo = (state: WalletState): Objection | undefined =>
    objectionToWallet(state, { digest, isWatched: directory.watches.has(wallet.address) });

  const early =
    objectionToBytes(unsigned, { wallet: wallet.address, network, claimed: request.network }) ??
    objectionTo(await wallet.read());
  if (early) return refuse(early, digest);

  const activity = await dryRun(needs, wallet, request.transaction, digest);

  // This part runs on the ledger as it stands, and again if another writer gets in first.
  return record(needs, wallet, async (state) => {
    const late = objectionTo(state);
    if (late) return refusal([late], digest);
    if ('code' in activity) return refusal([activity], digest);
    return applyRules(needs, wallet.address, state, digest, activity);
  });
}

function read(transaction: string): Unsigned | Objection {
  try {
    return readUnsigned(transaction);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return unmet('unreadable-transaction', error.message);
  }
}

async function dryRun(
  needs: CheckNeeds,
  wallet: Wallet,
  transaction: string,
  digest: string,
): Promise<Activity | Objection> {
  try {
    if (!(await catchUpWithChain(needs, wallet, digest))) return CATCHING_UP;
    const simulation = await needs.bus.ask(simulate, { wallet: wallet.address, transaction });
    return simulation.outcome === 'succeeded' ? simulation.activity : objectionToDryRun(simulation);
  } catch (error) {
    return unmet('chain-unavailable', `The chain could not be read. ${messageOf(error)}`);
  }
}

async function applyRules(
  needs: CheckNeeds,
  wallet: string,
  state: WalletState,
  digest: string,
  activity: Activity,
): Promise<CheckResult> {
  const { bus, clock, settings } = needs;
  const { ledger, tally, history } = state;
  const [sealed, unjudged, last, precedents] = await Promise.all([
    standingPrediction(needs, wallet, tally),
    bus.get(decisions, keyOf(wallet, tally.memories + 1)),
    memoryAt(bus, wallet, tally.memories),
    loadPrecedents(bus, wallet, habitOf(history, ledger.policy, activity.action)),
  ]);
  if (!sealed || unjudged) return refusal([CATCHING_UP], digest, activity.action);
  const proceeds = last?.footprint.received ?? [];
  const input = { now: clock.now(), digest, activity, sealed, precedents, proceeds };
  return decideCheck(state, input, settings.GRANT_SECONDS * 1000);
}

async function record(
  { bus, network, grantKey }: CheckNeeds,
  wallet: Wallet,
  decide: (state: WalletState) => Promise<CheckResult>,
): Promise<CheckAnswer> {
  let result!: CheckResult;
  await wallet.write(async (state) => {
    result = await decide(state);
    return checkDraft(result);
  });
  const { verdict, reasons, digest, grant } = result;
  if (!grant) return { verdict, reasons, digest, grant };
  const { address } = wallet;
  await bus.create(grantedDigests, `${address}.${grant.digest}`, { wallet: address, digest: grant.digest });
  const token = await grantToken(grant, address, network, grantKey);
  return { verdict, reasons, digest, grant: { token, expiresAt: grant.expiresAt } };
}
