import { UNIT_MS } from '../../chores/calendar/schedule.ts';
import { mean, meanTimeOfDay, spread } from '../../median.ts';
import { DAY } from '../../primitives.ts';
import { SITTING_MS } from '../../sitting.ts';
import type { Gap } from '../../wallet/action-record.ts';
import type { Rhythm } from './learned-schedule.ts';

/** The fewest days, weeks or months of history to fit a timetable to. A single cycle would fit any rounds. */
const FEWEST_CYCLES = 1.5;
/** The share of gaps that must lead from one time of the timetable to the next. */
const KEPT_SHARE = 0.75;
/** How many more rounds the timetable may have than the owner did, their longest break aside. */
const MOST_ROUNDS = 1.15;

/** Numbers the moments that have one of some times of day. */
class Moments {
  readonly #times: readonly number[];

  /** @param times Since UTC midnight, in order. */
  constructor(times: readonly number[]) {
    this.#times = times;
  }

  at(index: number): number {
    const { length } = this.#times;
    return Math.floor(index / length) * DAY + (this.#times[index % length] ?? 0);
  }

  latestBy(time: number): number {
    return Math.floor(time / DAY) * this.#times.length + this.#times.findLastIndex((at) => at <= time % DAY);
  }

  nearest(time: number): number {
    const index = this.latestBy(time);
    return time - this.at(index) <= this.at(index + 1) - time ? index : index + 1;
  }
}

interface Cycle {
  ms: number;
  /** The times of day at which these rounds are done. */
  timesOfDay(rounds: number[]): number[];
  /** A moment's place in the cycle. */
  slotOf(time: number): number;
}

const oneTimeOfDay = (rounds: number[]): number[] => [meanTimeOfDay(rounds)];
const CYCLES: Cycle[] = [
  { ms: DAY, timesOfDay: severalTimesOfDay, slotOf: (time) => time % DAY },
  { ms: UNIT_MS.week, timesOfDay: oneTimeOfDay, slotOf: (time) => new Date(time).getUTCDay() },
  { ms: UNIT_MS.month, timesOfDay: oneTimeOfDay, slotOf: (time) => new Date(time).getUTCDate() },
];

/**
 * A rhythm whose gaps are uneven and repeat: on weekdays, on Mondays and Thursdays, on the 1st and the 15th, or morning
 * and evening. One period would open some of its rounds too early, and others too late.
 */
export function timetableOf(gaps: readonly Gap[], latest: number): Rhythm | undefined {
  const seenMs = gaps.reduce((sum, { from, to }) => sum + to - from, 0);
  return CYCLES.values()
    .filter(({ ms }) => seenMs >= FEWEST_CYCLES * ms && seenMs / gaps.length < 0.75 * ms)
    .map((cycle) => fit(cycle, gaps, latest))
    .find(Boolean);
}

function fit(cycle: Cycle, gaps: readonly Gap[], latest: number): Rhythm | undefined {
  const moments = new Moments(cycle.timesOfDay(gaps.map(({ to }) => to)));
  const slots = usualSlots(cycle, moments, gaps);
  if (slots.size < 2) return undefined;
  const firstDue = (index: number, step: 1 | -1): number =>
    slots.has(cycle.slotOf(moments.at(index))) ? moments.at(index) : firstDue(index + step, step);
  const dueBy = (time: number): number => firstDue(moments.latestBy(time), -1);
  const dueAfter = (time: number): number => firstDue(moments.latestBy(time) + 1, 1);

  const placed = gaps.map(({ from, to }) => {
    const [start = 0, end = 0] = [from, to].map((time) => moments.at(moments.nearest(time)));
    let rounds = 0;
    for (let due = dueAfter(start); due <= end; due = dueAfter(due)) rounds += 1;
    const isKept = dueBy(start) === start && dueAfter(start) === end;
    return { rounds, isKept, ms: to - from, dueMs: end - start };
  });
  const kept = placed.filter(({ isKept }) => isKept);
  const rounds = placed.map((gap) => gap.rounds).sort((a, b) => a - b);
  const fits =
    kept.length >= KEPT_SHARE * gaps.length &&
    mean(rounds.slice(0, -1)) <= MOST_ROUNDS &&
    placed.slice(-2).some((gap) => gap.rounds <= 1) &&
    2 * mean(kept.map(({ ms, dueMs }) => Math.abs(ms - dueMs))) < spread(kept.map(({ ms }) => ms));
  if (!fits) return undefined;

  const [before, after] = [dueBy(latest), dueAfter(latest)];
  return {
    periodMs: Math.min(...kept.map(({ dueMs }) => dueMs)),
    firstDueAt: latest - before <= after - latest ? before : after,
    dueBy,
    dueAfter,
  };
}

/** The slots in which the owner did a round more often than not. A break of a whole cycle says nothing of them. */
function usualSlots({ ms, slotOf }: Cycle, moments: Moments, gaps: readonly Gap[]): Set<number> {
  const done = gaps.map(({ to }) => slotOf(moments.at(moments.nearest(to))));
  const skipped: number[] = [];
  for (const { from, to } of gaps.filter((gap) => gap.to - gap.from < ms)) {
    for (let index = moments.nearest(from) + 1; index < moments.nearest(to); index++)
      skipped.push(slotOf(moments.at(index)));
  }
  const count = (list: number[], slot: number): number => list.filter((each) => each === slot).length;
  const lead = (slot: number): number => count(done, slot) - count(skipped, slot);
  // One day off does not make a timetable of a daily rhythm.
  const hasFreeSlot = skipped.some((slot) => lead(slot) < 0);
  return new Set(done.filter((slot) => !hasFreeSlot || lead(slot) > 0));
}

/** One for each group of rounds that a sitting's length separates from the others. */
function severalTimesOfDay(rounds: number[]): number[] {
  const times = rounds.map((time) => time % DAY).sort((a, b) => a - b);
  const starts = times.filter((time, index) => (time - (times.at(index - 1) ?? 0) + DAY) % DAY > SITTING_MS);
  const groups = Map.groupBy(times, (time) => starts.findLast((start) => start <= time) ?? starts.at(-1));
  return [...groups.values()].map(meanTimeOfDay).sort((a, b) => a - b);
}
