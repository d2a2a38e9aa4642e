import { roundOpensBeforeMs, SITTING_MS } from '../../sitting.ts';
import { type Series, stopsAt } from './series.ts';

export const AMOUNTS_KEPT = 8;
/** How many times smaller or larger than usual an amount must be to be something else. */
const OTHER_SIZE = 4;
/** Amounts that range more widely than this have no usual size. */
const WIDEST_RANGE = 3;

/**
 * Whether the owner did this besides the series' rounds, as with a small sum to the landlord in mid-month. That takes
 * both an odd time and an odd amount, since a rent may come late, or go up.
 */
export function isBesides(series: Series, at: number, amount: number): boolean {
  const { anchor, lastAt, periodMs, steps, action } = series;
  // A claim's size is not the owner's choice, and a chore of several steps is known by the others.
  if (steps.length !== 1 || action.category === 'claim' || at >= stopsAt(series)) return false;
  if (at - lastAt <= SITTING_MS) return false;
  const periods = Math.max(1, Math.round((at - anchor) / periodMs));
  if (Math.abs(at - anchor - periods * periodMs) <= roundOpensBeforeMs(periodMs)) return false;
  const [least, most] = usualRange(series) ?? [amount, amount];
  return amount * OTHER_SIZE < least || amount > most * OTHER_SIZE;
}

function usualRange({ amounts, regular }: Series): [least: number, most: number] | undefined {
  const sorted = amounts.toSorted((a, b) => a - b);
  const [least = 0, middle = 0, most = 0] = [sorted[1], sorted[sorted.length >> 1], sorted.at(-2)];
  if (regular && sorted.length > 4 && most <= WIDEST_RANGE * least) return [least, most];
  const repeats = sorted.filter((amount) => amount === middle).length;
  return repeats > Math.max(1, sorted.length / 2) ? [middle, middle] : undefined;
}
