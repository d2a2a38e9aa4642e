import {
  type Action,
  DAY,
  type Experience,
  type Learner,
  type Prediction,
  type Predictor,
  verdictOn,
} from '@shadowright/core';
import { anAction, TEST_START } from '@shadowright/core/testing';

export const MINUTE = 60_000;
export const CLAIM = anAction('claim');
export const REDEEM = anAction('stake');
export const SEND = anAction('transfer');

export interface Move {
  action: Action;
  waitMs: number;
  amount?: number;
  byAgent?: boolean;
}

/** Rounds of a routine: a break, then its steps some minutes apart, or seconds if an agent takes them. */
export function rounds(
  count: number,
  actions: Action[],
  { everyMs = 4 * DAY, byAgent = false } = {},
): Move[] {
  const stepMs = byAgent ? 3000 : 3 * MINUTE;
  const round = actions.map((action, index) => ({ action, waitMs: index === 0 ? everyMs : stepMs, byAgent }));
  return Array.from({ length: count }, () => round).flat();
}

/** One wallet under a predictor, move by move. */
export class Shadow {
  readonly learner: Learner;
  readonly experiences: Experience[] = [];
  readonly predictions: Prediction[] = [];

  constructor(predictor: Predictor) {
    this.learner = predictor.newLearner();
  }

  /** Gives the experiences that these moves made. */
  async follow(moves: readonly Move[]): Promise<Experience[]> {
    const start = this.experiences.length;
    for (const { action, waitMs, amount = 1e9, byAgent = false } of moves) {
      const prediction = await this.learner.predict();
      const experience: Experience = {
        seq: this.predictions.push(prediction),
        at: (this.experiences.at(-1)?.at ?? TEST_START) + waitMs,
        action: { ...action },
        amount,
        received: action.category === 'transfer' || !action.coin ? [] : [action.coin],
        byAgent,
        ...verdictOn(prediction, action, waitMs),
        note: prediction.note,
      };
      this.learner.learn(experience);
      this.experiences.push(experience);
    }
    return this.experiences.slice(start);
  }
}
