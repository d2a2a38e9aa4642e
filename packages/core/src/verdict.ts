import { type Action, sameAction } from './action.ts';
import { type Call, callAt, type Prediction } from './prediction.ts';

export interface Verdict {
  call: Call | null;
  hit: boolean;
}

/** A hit is the whole action. Anything else is a miss, including no prediction. */
export function verdictOn(prediction: Prediction, action: Action, waitedMs: number): Verdict {
  const call = callAt(prediction, waitedMs);
  return { call, hit: call !== null && sameAction(call.action, action) };
}
