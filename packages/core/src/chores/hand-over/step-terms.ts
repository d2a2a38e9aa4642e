import type { CoinAmount } from '../../activity.ts';
import { amountOf } from '../../amounts.ts';
import type { OpenRound } from './hand-over.ts';
import type { StepTerms } from './terms.ts';

/** What the step's source brought in this round, or undefined if that step has not been taken. */
export function proceedsFor(step: StepTerms, { taken }: OpenRound): CoinAmount | undefined {
  const source = taken.find((each) => each.step === step.proceedsOf);
  const { coin } = step.action;
  return source && coin !== null ? { coin, amount: amountOf(source.received, coin) } : undefined;
}

/** Of proceeds, a tenth may be kept back for gas or rounding. */
export function allowsSize(step: StepTerms, round: OpenRound, size: bigint): boolean {
  if (step.kind !== 'proceeds')
    return !step.limits || (size >= step.limits.least && size <= step.limits.most);
  const proceeds = proceedsFor(step, round)?.amount ?? 0n;
  return size <= proceeds && size * 10n >= proceeds * 9n;
}
