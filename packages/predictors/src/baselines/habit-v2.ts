import {
  type Experience,
  HOUR,
  type Learner,
  NO_PREDICTION,
  type Prediction,
  type Predictor,
  type Recall,
} from '@shadowright/core';
import { recallTwice } from '../recall.ts';
import { RecentDecisions } from '../recent-decisions.ts';
import { toPrediction } from '../to-prediction.ts';
import { Ballot } from './ballot.ts';

const TIERS = { sameAction: 1, sameCategory: 0.35, other: 0.05 };
const VOTERS_A_TIER = 10;
const SAME_KIND_OF_WAIT = 1.5;
const MISS_PENALTY = 0.6;
const PREVIOUS_ACTION = 0.02;

/** Memories vote for what the owner did, the more the closer their previous action was to this one. */
export const habitV2: Predictor = { name: 'habit-v2', version: '1', newLearner: () => new VotingLearner() };

class VotingLearner implements Learner {
  readonly #recent = new RecentDecisions();

  learn(experience: Experience): void {
    this.#recent.add(experience);
  }

  predict(recall?: Recall): Prediction | Promise<Prediction> {
    const { last } = this.#recent;
    if (!last) return NO_PREDICTION;
    const prediction = vote(this.#recent, last);
    if (!recall) return prediction;
    // The votes always come from the recent decisions, and what Walrus recalls is put on record beside them.
    // A relayer's index lags and fails, and a replay must make the same call as the run it repeats.
    return recallTwice(recall, last.action).then((recalled) =>
      recalled.length > 0 ? { ...prediction, recalled } : prediction,
    );
  }
}

function vote({ decisions }: RecentDecisions, last: NonNullable<RecentDecisions['last']>): Prediction {
  const ballot = new Ballot(2);
  const voters = { sameAction: 0, sameCategory: 0, other: 0 };
  for (const { seq, action, previous, afterBreak, mistaken } of decisions) {
    const isAlike = previous?.category === last.action.category;
    const tier = previous === last.action ? 'sameAction' : isAlike ? 'sameCategory' : 'other';
    if (voters[tier] === VOTERS_A_TIER) continue;
    const weight = TIERS[tier] * 0.5 ** (voters[tier]++ / 2);
    const soon = afterBreak ? weight : weight * SAME_KIND_OF_WAIT;
    const later = afterBreak ? weight * SAME_KIND_OF_WAIT : weight;
    ballot.vote(action, [soon, later], seq);
    if (mistaken) ballot.vote(mistaken, [-MISS_PENALTY * soon, -MISS_PENALTY * later]);
  }
  if (!last.byAgent) ballot.vote(last.action, [PREVIOUS_ACTION, PREVIOUS_ACTION]);
  const branchChances = [HOUR, null].map((withinMs, branch) => ({
    withinMs,
    chances: ballot.shares(branch),
  }));
  return toPrediction(ballot.actions, branchChances, (index) => ballot.reasons(index));
}
