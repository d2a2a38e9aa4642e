import { keyOf } from '@shadowright/bus';
import { openSeal, type StandingPrediction, type Tally } from '@shadowright/core';
import { seals } from '@shadowright/shared';
import type { Needs } from '../parts.ts';

/** The opened prediction for the decision after the tally's last, if it is sealed yet. */
export async function standingPrediction(
  { bus, sealKeys }: Needs<'bus' | 'sealKeys'>,
  wallet: string,
  { memories, head }: Tally,
): Promise<StandingPrediction | undefined> {
  const seal = await bus.get(seals, keyOf(wallet, memories + 1));
  if (!seal || seal.wallet !== wallet || seal.previous !== (head?.hash ?? null)) return undefined;
  return { seq: seal.seq, predictor: seal.predictor, prediction: openSeal(seal, sealKeys).prediction };
}
