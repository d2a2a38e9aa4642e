import {
  type Activity,
  branchAt,
  type Call,
  type CoinAmount,
  callAt,
  type Policy,
  type Prediction,
  sameUnderPolicy,
} from '@shadowright/core';
import type { Dossier } from '../dossier.ts';
import { habitOf } from '../history.ts';
import { lapseAt, termOf } from '../ledger/lapse.ts';
import type { Precedent } from '../precedents.ts';
import { type StandingPrediction, waitedSince } from '../standing-prediction.ts';
import type { Case } from './rule.ts';

export interface Evidence {
  digest: string;
  activity: Activity;
  sealed: StandingPrediction;
  precedents: Precedent[];
  proceeds: CoinAmount[];
}

export function caseFor(dossier: Dossier, evidence: Evidence, now: number): Case {
  const { tally, ledger, history } = dossier;
  const { digest, activity, sealed, precedents, proceeds } = evidence;
  const term = termOf(dossier, activity.action.category);
  return {
    now,
    activity,
    precedents,
    proceeds,
    policy: ledger.policy,
    standing: tally.standings[activity.action.category],
    lapse: term && lapseAt(term, now),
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
