import type { Activity, CoinAmount } from '../activity.ts';
import type { Tally } from '../board.ts';
import type { Grant } from '../ledger/grant.ts';
import { type Lapse, lapseOf } from '../ledger/lapse.ts';
import type { Standing } from '../licence.ts';
import { type Policy, sameUnderPolicy } from '../policy.ts';
import { branchAt, type Call, callAt, type Prediction } from '../prediction.ts';
import type { PredictorId } from '../predictor.ts';
import type { Habit } from '../wallet/habit.ts';
import { type History, habitOf } from '../wallet/history.ts';
import type { WalletState } from '../wallet/state.ts';
import type { Precedent } from './precedent.ts';

/** The opened prediction for the wallet's next decision. */
export interface StandingPrediction {
  seq: number;
  predictor: PredictorId;
  prediction: Prediction;
}

/** What `check` gathers from the chain and the bus. */
export interface CheckInput {
  now: number;
  digest: string;
  /** What the simulation of the caller's bytes did. */
  activity: Activity;
  sealed: StandingPrediction;
  /** The owner's latest transactions of the action, oldest first. */
  precedents: Precedent[];
  /** What the last decision brought in. */
  proceeds: CoinAmount[];
}

/** Everything that the rules may look at. None of it is the caller's word. */
export interface CheckFacts extends CheckInput {
  state: WalletState;
  policy: Policy;
  /** The licence for the activity's category. */
  standing: Standing;
  lapse: Lapse | null;
  /** The standing prediction as of now, with the confidence of recipients that the policy joins added up. */
  call: Call | null;
  /** Whether the predictor that sealed it is the one that earned the licences. */
  samePredictor: boolean;
  habit: Habit | undefined;
  spending: History['spending'];
  /** Grants for other bytes than these. */
  grants: (Grant & { used: boolean })[];
}

export function factsFor(state: WalletState, input: CheckInput): CheckFacts {
  const { tally, ledger, history } = state;
  const { now, digest, activity, sealed } = input;
  return {
    ...input,
    state,
    policy: ledger.policy,
    standing: tally.standings[activity.action.category],
    lapse: lapseOf(state, activity.action.category, now),
    call: callUnderPolicy(sealed.prediction, waitedSince(tally, now), ledger.policy),
    samePredictor: tally.predictor === null || tally.predictor === sealed.predictor.name,
    habit: habitOf(history, ledger.policy, activity.action),
    spending: history.spending,
    // One digest can run only once, so granting the same bytes again risks nothing more.
    grants: ledger.grants
      .filter((grant) => grant.digest !== digest)
      .map((grant) => ({ ...grant, used: history.agentDigests.includes(grant.digest) })),
  };
}

export function waitedSince({ lastActivityAt }: Tally, now: number): number {
  return Math.max(0, now - (lastActivityAt ?? now));
}

export function callUnderPolicy(prediction: Prediction, waitedMs: number, policy: Policy): Call | null {
  const call = callAt(prediction, waitedMs);
  const confidences = branchAt(prediction, waitedMs)?.confidences ?? [];
  if (!call) return null;
  const confidence = prediction.candidates.reduce(
    (sum, { action }, index) =>
      sameUnderPolicy(policy, action, call.action) ? sum + (confidences[index] ?? 0) : sum,
    0,
  );
  return { ...call, confidence };
}
