import { keyOf } from '@shadowright/bus';
import { openSeal, type Prediction, type PredictorId, type Tally } from '@shadowright/core';
import { seals } from '@shadowright/shared';
import type { BookContext } from './book.ts';

export interface StandingPrediction {
  seq: number;
  predictor: PredictorId;
  prediction: Prediction;
}

/** The opened prediction for the decision after the tally's last, if it is sealed yet. */
export async function standingPrediction(
  { bus, sealKeys }: BookContext,
  wallet: string,
  { memories, head }: Tally,
): Promise<StandingPrediction | undefined> {
  const seal = await bus.get(seals, keyOf(wallet, memories + 1));
  if (!seal || seal.wallet !== wallet || seal.previous !== (head?.hash ?? null)) return undefined;
  return { seq: seal.seq, predictor: seal.predictor, prediction: openSeal(seal, sealKeys).prediction };
}

export function waitedSince({ lastActivityAt }: Tally, now: number): number {
  return Math.max(0, now - (lastActivityAt ?? now));
}
