import type { Action } from '../action.ts';
import type { Activity } from '../activity.ts';
import type { Tally } from '../board.ts';
import { type Grant, type Landing, liveGrantsBesides } from '../ledger/grant.ts';
import { type Lapse, lapseOf } from '../ledger/lapse.ts';
import type { Standing } from '../licence.ts';
import { type Policy, sameUnderPolicy } from '../policy.ts';
import { branchAt, type Call, callAt, type Prediction } from '../prediction.ts';
import type { PredictorId } from '../predictor.ts';
import type { ActionRecord } from '../wallet/action-record.ts';
import { recordOf } from '../wallet/history.ts';
import type { WalletState } from '../wallet/state.ts';
import { currentRound, type Round } from './pace/pace.ts';
import type { Precedent } from './precedent.ts';

/** The opened prediction for the wallet's next decision. */
export interface StandingPrediction {
  seq: number;
  predictor: PredictorId;
  prediction: Prediction;
}

/** What can be said of an action before there are any bytes for it. */
export interface ActionFacts {
  now: number;
  action: Action;
  state: WalletState;
  policy: Policy;
  /** The licence for the action's category. */
  standing: Standing;
  lapse: Lapse | null;
  /** The standing prediction as of now, with the confidence of recipients that the policy joins added up. */
  call: Call | null;
  /** Whether the predictor that sealed it is the one that earned the licences. */
  samePredictor: boolean;
  record: ActionRecord | undefined;
  /** On the schedule learned from the owner. */
  round: Round | undefined;
}

/** What `check` gathers from the bytes, the chain and the bus. */
export interface CheckInput {
  /** The chain's time, which the rules go by, so that a wrong clock cannot open a round or revive a licence. */
  now: number;
  /** The server's time, which tokens go by. */
  clockTime: number;
  bytes: TransactionBytes;
  /** What the simulation of the bytes did. */
  activity: Activity;
  sealed: StandingPrediction;
  /** The owner's latest transactions of the action, oldest first. */
  precedents: Precedent[];
  /** The wallet's last decision. */
  stepBefore: Activity | undefined;
  /** Inputs of earlier grants that the chain shows to be owned, and not immutable. */
  ownedRefs: string[];
}

export interface TransactionBytes extends Landing {
  digest: string;
  base64: string;
  /** The same for bytes that differ only in gas, expiry and the versions of objects. */
  programHash: string;
}

/** Everything that the rules may look at. None of it is the caller's word. */
export interface CheckFacts extends ActionFacts, CheckInput {
  /** Grants for other bytes that can still land. */
  grants: Grant[];
  /** Package versions that the owner has called in any action. */
  ownersPackages: string[];
}

export function actionFacts(
  state: WalletState,
  action: Action,
  sealed: StandingPrediction,
  now: number,
): ActionFacts {
  const { tally, ledger, history } = state;
  const record = recordOf(history, ledger.policy, action);
  return {
    now,
    action,
    state,
    policy: ledger.policy,
    standing: tally.standings[action.category],
    lapse: lapseOf(state, action.category, now),
    call: callUnderPolicy(sealed.prediction, waitedSince(tally, now), ledger.policy),
    samePredictor: tally.predictor === null || tally.predictor === sealed.predictor.name,
    record,
    round: record && currentRound(record, now),
  };
}

export function checkFacts(state: WalletState, input: CheckInput): CheckFacts {
  return {
    ...input,
    ...actionFacts(state, input.activity.action, input.sealed, input.now),
    ownersPackages: state.history.packages,
    grants: liveGrantsBesides(input.bytes.digest, state),
  };
}

export function waitedSince({ lastActivityAt }: Tally, now: number): number {
  return Math.max(0, now - (lastActivityAt ?? now));
}

function callUnderPolicy(prediction: Prediction, waitedMs: number, policy: Policy): Call | null {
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
