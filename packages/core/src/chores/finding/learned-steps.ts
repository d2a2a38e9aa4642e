import type { Activity } from '../../activity.ts';
import { amountOf, largest, mostOf, smallest } from '../../amounts.ts';
import { isProceeds } from '../../check/precedent.ts';
import { median } from '../../median.ts';
import { sizeOf } from '../../wallet/action-record.ts';
import type { StepTerms } from '../hand-over/terms.ts';
import type { FoundChore } from './find.ts';
import { finderIn, type Sitting } from './series.ts';
import { comesWith } from './steps.ts';
import type { ChoreTally } from './tally.ts';

const RECENT = 9;
const PRECEDENTS = 5;
/** Of the owner's worst recent rate but one. It leaves room for the price to move by a third. */
const WORST_PRICE_PERCENT = 65n;

/** One of the owner's own decisions, or undefined for an agent's. */
export type OwnersDecision = (seq: number) => Activity | undefined;

/** A step and, for each of the latest rounds, the memory in which it was taken. */
interface Traced {
  ref: number;
  turn: number | null;
  seqs: (number | undefined)[];
}

function seqsOf({ seq, refs }: Sitting, ref: number): number[] {
  return refs.flatMap((each, index) => (each === ref ? seq + index : []));
}

/** The memories that `learnSteps` will ask for. */
export function seqsOfSteps({ series }: FoundChore): number[] {
  return series.steps.flatMap(({ ref }) => series.rounds.flatMap((round) => seqsOf(round, ref)));
}

/** In the order that the owner usually takes, with each step as often as their rounds usually have it. */
function trace({ series }: FoundChore): Traced[] {
  const traced = series.steps.flatMap(({ ref, turn }) => {
    const byRound = series.rounds.map((round) => seqsOf(round, ref));
    const counts = byRound
      .map(({ length }) => length)
      .filter(Boolean)
      .slice(-RECENT)
      .sort((a, b) => a - b);
    const repeats = counts[(counts.length - 1) >> 1] ?? 0;
    return Array.from({ length: repeats }, (_, nth) => ({
      ref,
      turn,
      seqs: byRound.map((seqs) => seqs[nth]),
    }));
  });
  const all = traced.flatMap(({ seqs }) =>
    seqs.map((seq, round) => ({ seq: seq ?? Number.POSITIVE_INFINITY, round })),
  );
  const place = ({ seqs }: Traced): number => {
    const places = seqs.flatMap((seq, round) =>
      seq === undefined ? [] : all.filter((other) => other.round === round && other.seq < seq).length,
    );
    return median(places.slice(-3)) ?? 0;
  };
  return traced
    .map((step) => ({ step, place: place(step) }))
    .sort((a, b) => a.place - b.place)
    .map(({ step }) => step);
}

/** A chore's steps with the amounts and prices that the owner's own rounds show. */
export function learnSteps(tally: ChoreTally, chore: FoundChore, decisionAt: OwnersDecision): StepTerms[] {
  const seriesOf = finderIn(tally.series);
  const traced = trace(chore).map((step) => ({
    ...step,
    taken: step.seqs.map((seq) => (seq === undefined ? undefined : decisionAt(seq))),
  }));
  const owners = traced.filter(({ taken }) => taken.some(Boolean));
  const lastPaidAt = Math.max(
    ...owners.map(({ ref, turn }) => (turn === null ? 0 : (seriesOf(ref)?.lastAt ?? 0))),
  );
  return owners.map(({ ref, turn, seqs, taken }, index) => {
    const activities = taken.filter((activity) => activity !== undefined);
    const series = seriesOf(ref);
    const earlier = owners.slice(0, index);
    const source = earlier.findLastIndex((other) => mostlyPassesOn(taken, other.taken));
    return {
      action: (activities[0] as Activity).action,
      turn: turn === null ? null : Number(series?.lastAt === lastPaidAt),
      shared: series !== undefined && series !== chore.series && !comesWith(series, chore.series.ref),
      ...(source < 0
        ? amountTerms(activities)
        : { kind: 'proceeds', limits: null, usual: usualOf(activities) }),
      proceedsOf: source < 0 ? null : source,
      worstPrice: worstPriceOf(activities),
      precedents: seqs
        .flatMap((seq, round) => (seq !== undefined && taken[round] ? seq : []))
        .slice(-PRECEDENTS),
    };
  });
}

function mostlyPassesOn(taken: (Activity | undefined)[], before: (Activity | undefined)[]): boolean {
  const passes = taken
    .flatMap((activity, round) =>
      activity ? isProceeds(activity, before[round]?.footprint.received ?? []) : [],
    )
    .slice(-RECENT);
  return passes.filter(Boolean).length * 3 > passes.length * 2;
}

function usualOf(activities: Activity[]): bigint | null {
  const amounts = activities.slice(-RECENT).flatMap(({ amount }) => amount ?? []);
  return amounts.sort((a, b) => Number(a - b))[(amounts.length - 1) >> 1] ?? null;
}

function amountTerms(activities: Activity[]): Pick<StepTerms, 'kind' | 'limits' | 'usual'> {
  const usual = usualOf(activities);
  const spends = activities.some(({ action, footprint }) => amountOf(footprint.spent, action.coin) > 0n);
  // How much there is to claim is not the agent's choice.
  if (usual === null || (!spends && activities[0]?.action.category === 'claim'))
    return { kind: 'none', limits: null, usual };

  const fixed = fixedAmountOf(activities);
  if (fixed) {
    const limits = { least: sizeOf(fixed), most: sizeOf(fixed) };
    return { kind: spends ? 'fixed' : 'none', limits, usual: fixed.amount };
  }
  const sizes = activities.map(sizeOf);
  const recent = sizes.slice(-RECENT);
  // Many rounds show how far a bill ranges, unless it has since become much smaller.
  const most = smallest([mostOf(sizes), 2n * mostOf(recent)]);
  // An exchange that fills in lots, or returns change, spends nearly the same each time.
  const isNearlyFixed = largest(recent) * 100n <= smallest(recent) * 102n;
  return {
    kind: spends ? (isNearlyFixed ? 'fixed' : 'range') : 'none',
    limits: { least: largest([1n, (smallest(sizes) * 3n) / 4n]), most },
    usual,
  };
}

/** A decision with the amount that the owner keeps to: the latest if it has just been changed, or else the usual one. */
function fixedAmountOf(activities: Activity[]): Activity | undefined {
  const sizes = activities.slice(-RECENT).map(sizeOf);
  const changes = sizes.flatMap((size, index) => (index > 0 && size !== sizes[index - 1] ? index : []));
  const heldFor = sizes.length - (changes.at(-1) ?? 0);
  if (heldFor >= (changes.length > 1 ? 6 : 2)) return activities.at(-1);
  const many = activities.slice(-16);
  return many.find(
    (one) => many.filter((other) => sizeOf(other) === sizeOf(one)).length >= 0.75 * many.length,
  );
}

function worstPriceOf(activities: Activity[]): StepTerms['worstPrice'] {
  const prices = activities
    .slice(-RECENT)
    .map(({ action, footprint }) => ({
      pay: amountOf(footprint.spent, action.coin),
      get: amountOf(footprint.received, action.intoCoin),
    }))
    .filter(({ pay, get }) => pay > 0n && get > 0n)
    .sort((a, b) => Number(a.get * b.pay - b.get * a.pay));
  const worst = prices[1] ?? prices[0];
  return worst ? { pay: worst.pay, get: largest([1n, (worst.get * WORST_PRICE_PERCENT) / 100n]) } : null;
}
