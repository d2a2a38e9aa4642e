import type { Footprint } from '../../activity.ts';
import { amountOf, largest, smallest } from '../../amounts.ts';
import { DAY, HOUR } from '../../primitives.ts';

/** One value of an argument, with the transaction that had it. */
export interface Sample {
  value: bigint;
  footprint: Footprint;
  at: number;
}

/** How an argument departs from the owner's: it is too low for a minimum output, or unusual in another way. */
export type Departure = 'minimum' | 'amount' | 'clock' | 'range';

/** Prices move a little between building a transaction and checking it. */
const SLACK = 0.01;
/** Ratios within this of each other are the same ratio. */
const STEADY = 0.02;
/** A fee can leave the wallet with a little less than the minimum that the call checked. */
const MOST_OF_OUTPUT = 1.1;
const LEAST_OF_OUTPUT = 0.5;
const LONGEST_DEADLINE_MS = 400 * DAY;
/** Milliseconds and seconds. */
export const CLOCK_UNITS_MS = [1, 1000];
const LATER_DEADLINE_MS = HOUR / 12;
const EARLIER_DEADLINE_MS = HOUR;

/** Whether a value has the size of a minimum for this output. */
export function isNearOutput(value: bigint, output: bigint): boolean {
  const ratio = Number(value) / Number(output);
  return ratio >= LEAST_OF_OUTPUT && ratio <= MOST_OF_OUTPUT;
}

/**
 * Compares a number with the owner's values for the same argument. Arguments have no names, so what this one is
 * follows from those values: a minimum output, a share of the amount, a deadline, or else just a number.
 *
 * @param isMinimum Whether the protocol table says that it is the minimum output.
 */
export function departureOf(
  sample: Sample,
  usual: readonly Sample[],
  isMinimum: boolean,
): Departure | undefined {
  const keepsMinimum = keepsRatioToOutput(sample, usual, isMinimum);
  if (keepsMinimum !== undefined) return keepsMinimum ? undefined : 'minimum';

  const values = usual.map(({ value }) => value);
  const isConstant = new Set(values).size === 1;
  const isInRange = smallest(values) <= sample.value && sample.value <= largest(values);
  if (isConstant && isInRange) return undefined;

  const followsAmount = keepsRatioToAmount(sample, usual);
  if (followsAmount !== undefined) return followsAmount ? undefined : 'amount';
  const followsClock = isConstant && usual.length > 1 ? undefined : keepsLeadOnClock(sample, usual);
  if (followsClock !== undefined) return followsClock ? undefined : 'clock';
  return isInRange ? undefined : 'range';
}

function ratioTo(side: 'spent' | 'received', coin: string): (sample: Sample) => number {
  return ({ value, footprint }) => Number(value) / Number(amountOf(footprint[side], coin));
}

function coinsOf(side: 'spent' | 'received', samples: readonly Sample[]): string[] {
  return [...new Set(samples.flatMap(({ footprint }) => footprint[side].map(({ coin }) => coin)))];
}

/** Undefined where the argument is no minimum. The odd time that the owner set none does not lower it. */
function keepsRatioToOutput(
  sample: Sample,
  usual: readonly Sample[],
  isMinimum: boolean,
): boolean | undefined {
  const outputs = coinsOf('received', usual);
  const limits = outputs.flatMap((coin) => {
    const near = usual.filter(({ value, footprint }) => {
      const isAmount = !isMinimum && footprint.spent.some(({ amount }) => amount === value);
      return !isAmount && isNearOutput(value, amountOf(footprint.received, coin));
    });
    return near.length * 2 > usual.length ? [{ coin, samples: near }] : [];
  });
  if (limits.length === 0 && isMinimum) {
    const always = outputs.filter((coin) =>
      usual.every(({ footprint }) => amountOf(footprint.received, coin) > 0n),
    );
    limits.push(...always.map((coin) => ({ coin, samples: [...usual] })));
  }
  if (limits.length === 0) return undefined;
  return limits.some(({ coin, samples }) => {
    const ratioOf = ratioTo('received', coin);
    const ratio = ratioOf(sample);
    return ratio >= Math.min(...samples.map(ratioOf)) * (1 - SLACK) && (isMinimum || ratio <= MOST_OF_OUTPUT);
  });
}

/** Undefined where the argument follows no amount. A steady value is in proportion to any steady amount, so it must equal it. */
function keepsRatioToAmount(sample: Sample, usual: readonly Sample[]): boolean | undefined {
  const hasMoved = !isSteady(usual.map(({ value }) => Number(value)));
  const followed = (['spent', 'received'] as const)
    .flatMap((side) => coinsOf(side, usual).map((coin) => ratioTo(side, coin)))
    .map((ratioOf) => ({ ratios: usual.map(ratioOf), ratio: ratioOf(sample) }))
    .filter(({ ratios }) => isSteady(hasMoved ? ratios : [1, ...ratios]));
  if (followed.length === 0) return undefined;
  return followed.some(
    ({ ratios, ratio }) =>
      ratio >= Math.min(...ratios) * (1 - SLACK) && ratio <= Math.max(...ratios) * (1 + SLACK),
  );
}

function isSteady(values: number[]): boolean {
  return values.every(Number.isFinite) && Math.max(...values) <= Math.min(...values) * (1 + STEADY);
}

/** Undefined where the argument is no time near the transaction's own. */
function keepsLeadOnClock(sample: Sample, usual: readonly Sample[]): boolean | undefined {
  for (const unitMs of CLOCK_UNITS_MS) {
    const leadOf = ({ value, at }: Sample): number => Number(value) * unitMs - at;
    const leads = usual.map(leadOf);
    const [least, most] = [Math.min(...leads), Math.max(...leads)];
    if (least < -DAY || most > LONGEST_DEADLINE_MS) continue;
    return leadOf(sample) >= least - EARLIER_DEADLINE_MS && leadOf(sample) <= most + LATER_DEADLINE_MS;
  }
  return undefined;
}
