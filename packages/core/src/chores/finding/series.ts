import { z } from 'zod';
import { actionSchema } from '../../action.ts';
import { standingSchema } from '../../licence.ts';
import { median } from '../../median.ts';
import { HOUR } from '../../primitives.ts';

export const SHORTEST_RHYTHM_MS = 20 * HOUR;
export const GAPS_KEPT = 16;
const GAPS_IN_MEDIAN = 8;
const FEWEST_GAPS = 3;
/** The mean of |log(gap / median)| that a rhythm may have. Gaps drawn at random give about 0.7. */
const MOST_SCATTER = 0.25;
const GAPS_FOR_FULL_SCATTER = 14;
/** After this many periods without a round, a chore has stopped. */
const STOPPED_AFTER = 3;

/** What the wallet did in the hours around one round: consecutive memories from `seq`, each as its series' `ref`. */
const sittingSchema = z.object({ at: z.int(), seq: z.int(), refs: z.array(z.int()) });
export type Sitting = z.infer<typeof sittingSchema>;

const stepRefSchema = z.object({
  ref: z.int(),
  /** Of two recipients in turn, 0 is paid in the next round and 1 in the round after. */
  turn: z.int().nullable(),
});
export type StepRef = z.infer<typeof stepRefSchema>;

/** Every time that a wallet did one action. A series with a rhythm is a chore, or a step of one. */
export const seriesSchema = z.object({
  /** The number of the first memory of this action, which stands for the action wherever space matters. */
  ref: z.int(),
  action: actionSchema,
  lastAt: z.int(),
  /** The owner's latest rounds, oldest first. */
  rounds: z.array(sittingSchema),
  /** Between the owner's rounds. One with an agent's round in it says nothing of the owner, and is left out. */
  gaps: z.array(z.int()),
  /** What the owner moved in their latest rounds, oldest first, where that is known. */
  amounts: z.array(z.number()),
  /** The days off that usually follow the latest round, such as a weekend. They are no part of a gap. */
  restMs: z.int(),
  /** The median of the latest gaps; 0 before there is one. */
  periodMs: z.int(),
  regular: z.boolean(),
  /** When the latest round began or, if an agent did it, when it was due. */
  anchor: z.int(),
  lastByAgent: z.boolean(),
  steps: z.array(stepRefSchema),
  /** The next round. `after` is the last memory that the forecast had seen. */
  forecast: z.object({ after: z.int(), steps: z.array(z.int()), from: z.int(), to: z.int() }).nullable(),
  /** The forecast steps that the latest round still lacks. It is a hit once none is left. */
  awaited: z.array(z.int()),
  standing: standingSchema,
  /** Given by the series `founder`, at the memory in which it first had a rhythm. The steps of one chore share it. */
  chore: z.object({ id: z.string(), founder: z.int(), foundAt: z.int() }).nullable(),
});
export type Series = z.infer<typeof seriesSchema>;

export type SeriesOf = (ref: number) => Series | undefined;

export function finderIn(all: readonly Series[]): SeriesOf {
  return (ref) => all[indexIn(all, ref)];
}

/** Series are kept in the order of their `ref`. -1 for one that was forgotten. */
export function indexIn(all: readonly Series[], ref: number): number {
  let [low, high] = [0, all.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((all[middle] as Series).ref < ref) low = middle + 1;
    else high = middle;
  }
  return all[low]?.ref === ref ? low : -1;
}

export function stopsAt({ anchor, restMs, periodMs }: Series): number {
  return anchor + restMs + STOPPED_AFTER * periodMs;
}

export function periodOfGaps(gaps: readonly number[]): number {
  return median(gaps.slice(-GAPS_IN_MEDIAN)) ?? 0;
}

/** The worst eighth of the gaps is forgiven, as a holiday is. Few gaps agree by chance, so they must agree more closely. */
export function isRegular(gaps: readonly number[]): boolean {
  if (gaps.length < FEWEST_GAPS) return false;
  const usual = median(gaps) ?? 0;
  const scatter = new Float64Array(gaps.map((gap) => Math.abs(Math.log(gap / usual)))).sort();
  const kept = gaps.length - (gaps.length >> 3);
  let sum = 0;
  for (let index = 0; index < kept; index++) sum += scatter[index] ?? 0;
  return sum / kept <= MOST_SCATTER * Math.min(1, gaps.length / GAPS_FOR_FULL_SCATTER);
}
