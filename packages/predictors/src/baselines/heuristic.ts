import { DAY, HOUR, NO_PREDICTION, type Prediction, type Predictor } from '@shadowright/core';
import { RecentDecisions } from '../recent-decisions.ts';
import { toPrediction } from '../to-prediction.ts';
import { Ballot } from './ballot.ts';

const VOTERS = 20;
const HALF_LIFE = 10;
const SAME_PART_OF_DAY = 1.5;
const SAME_PREVIOUS_CATEGORY = 2;

/** The latest memories vote by age, part of the day and previous category. */
export const heuristicV1: Predictor = {
  name: 'heuristic-v1',
  version: '1',
  newLearner() {
    const recent = new RecentDecisions();
    return { learn: (experience) => recent.add(experience), predict: () => vote(recent) };
  },
};

function vote({ decisions, last }: RecentDecisions): Prediction {
  if (!last) return NO_PREDICTION;
  const ballot = new Ballot(1);
  decisions.slice(0, VOTERS).forEach(({ seq, at, action, previous }, age) => {
    // The time of the next decision is not known yet, so that of the last one stands in.
    const byTime = partOfDay(at) === partOfDay(last.at) ? SAME_PART_OF_DAY : 1;
    const byContext = previous?.category === last.action.category ? SAME_PREVIOUS_CATEGORY : 1;
    ballot.vote(action, [0.5 ** (age / HALF_LIFE) * byTime * byContext], seq);
  });
  return toPrediction(ballot.actions, [{ withinMs: null, chances: ballot.shares(0) }], (index) =>
    ballot.reasons(index),
  );
}

function partOfDay(at: number): number {
  return Math.floor((at % DAY) / (6 * HOUR));
}
