import { z } from 'zod';
import type { Action } from './action.ts';
import type { Prediction } from './prediction.ts';

export const predictorIdSchema = z.object({ name: z.string(), version: z.string() });
export type PredictorId = z.infer<typeof predictorIdSchema>;

/** The part of a memory that a predictor may learn from. */
export interface Experience {
  seq: number;
  at: number;
  action: Action;
  /** Roughly how much of `action.coin` moved. */
  amount?: number | null;
  /** Types of the coins that the decision brought in. */
  received: readonly string[];
  /** An agent's own act is context for the next prediction, and never a vote. */
  byAgent: boolean;
  /** What had been predicted for it. */
  call: { action: Action; confidence: number } | null;
  hit: boolean;
  /** Who made `call`. Left out, it was the learner itself. */
  predictor?: PredictorId;
  /** The `note` of the prediction that was made for it. */
  note?: string | undefined;
}

/** Searches a wallet's memories on Walrus by meaning, and gives the `seq` of each hit, best first. */
export type Recall = (query: string, order: 'relevance' | 'recent') => Promise<number[]>;

/** Learns one wallet. Its state is a function of the experiences it was given, in order, and of nothing else. */
export interface Learner {
  learn(experience: Experience): void;
  /** Predicts the next decision. `recall` is offered for live predictions only. */
  predict(recall?: Recall): Prediction | Promise<Prediction>;
}

export interface Predictor extends PredictorId {
  newLearner(): Learner;
}
