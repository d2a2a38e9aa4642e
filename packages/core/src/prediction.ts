import { z } from 'zod';
import { type Action, actionSchema } from './action.ts';
import { forecastSchema } from './chores/finding/forecast.ts';
import { describeDuration } from './text.ts';

const branchSchema = z.object({
  /** The longest wait since the last decision that this branch covers. Null, in the last one, covers the rest. */
  withinMs: z.int().positive().nullable(),
  /** Which candidate is predicted. */
  pick: z.int().nonnegative(),
  /** The chance of each candidate. A policy that joins two recipients adds theirs up. */
  confidences: z.array(z.number().min(0).max(1)),
});

/** One branch per waiting time, all sealed together. With nothing to go on, both lists are empty. */
export const predictionSchema = z.object({
  candidates: z.array(z.object({ action: actionSchema, reasons: z.array(z.string()) })),
  branches: z.array(branchSchema),
  /** What the memory should say about how this was made, such as that a fallback stepped in. */
  note: z.string().optional(),
  /** The memories that a semantic recall on Walrus returned, by `seq`. */
  recalled: z.array(z.int()).optional(),
  /** The next round of each chore that the memory before was a part of. */
  forecasts: z.array(forecastSchema).optional(),
});
export type Prediction = z.infer<typeof predictionSchema>;
export type Branch = z.infer<typeof branchSchema>;

export const NO_PREDICTION: Prediction = { candidates: [], branches: [] };

/** The branch of a prediction that a decision's time picked. */
export interface Call {
  action: Action;
  confidence: number;
  reasons: string[];
}

export function branchAt(prediction: Prediction, waitedMs: number): Branch | undefined {
  return prediction.branches.find(({ withinMs }) => withinMs === null || waitedMs <= withinMs);
}

export function callAt(prediction: Prediction, waitedMs: number): Call | null {
  const branch = branchAt(prediction, waitedMs);
  const candidate = branch && prediction.candidates[branch.pick];
  return candidate ? { ...candidate, confidence: branch.confidences[branch.pick] ?? 0 } : null;
}

/** The waiting time between two branches' bounds, in words. */
export function describeWait(afterMs: number | null, withinMs: number | null): string {
  if (withinMs !== null) return `within ${describeDuration(withinMs)}`;
  return afterMs === null ? 'at any time' : `after ${describeDuration(afterMs)}`;
}
