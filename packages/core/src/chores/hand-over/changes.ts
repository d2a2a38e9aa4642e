import { InputError } from '../../errors.ts';
import { DAY } from '../../primitives.ts';
import {
  dayInMonth,
  dueAtOf,
  hasRoomBetweenRounds,
  periodOf,
  roundAt,
  type Schedule,
  startingAt,
  timesOf,
} from '../calendar/schedule.ts';
import { fromWallClock, toWallClock } from '../calendar/time-zone.ts';
import { SHORTEST_RHYTHM_MS } from '../finding/series.ts';
import { defaultEnd } from './propose.ts';
import type { StepTerms, Terms } from './terms.ts';

const LONGEST_MS = 3653 * DAY;

type Optional<T> = { [Key in keyof T]?: T[Key] | undefined };

export type StepChanges = Optional<{
  recipient: string;
  amount: string;
  least: string;
  most: string;
  worstPrice: { pay: string; get: string };
  omit: boolean;
}>;

export type TermsChanges = Optional<{
  steps: StepChanges[];
  schedule: Optional<Omit<Schedule, 'weekday'>>;
  endsAt: number;
  hitsNeeded: number;
  spender: string | null;
}>;

function refuse(field: string, problem: string): never {
  throw new InputError(`The terms are not valid. ${field}: ${problem}`);
}

/** Lays the owner's changes over the proposed terms. Throws an `InputError` if the result could not work. */
export function withChanges(proposed: Terms, changes: TermsChanges, now: number): Terms {
  const { timeZone } = proposed;
  const schedule = changes.schedule ? changedSchedule(proposed, changes.schedule, now) : proposed.schedule;
  const endsAt =
    changes.endsAt ?? (changes.schedule ? defaultEnd({ schedule, timeZone }, now) : proposed.endsAt);
  if (endsAt <= now) refuse('endsAt', 'it is in the past. Times are Unix milliseconds');
  if (endsAt <= schedule.firstDueAt) refuse('endsAt', 'it comes before the first round');
  if (endsAt > now + LONGEST_MS) refuse('endsAt', 'it is more than ten years away');
  const steps = changedSteps(proposed.steps, changes.steps ?? []);
  const { hitsNeeded = proposed.hitsNeeded, spender = proposed.spender } = changes;
  return { steps, schedule, timeZone, endsAt, hitsNeeded, ...(spender && { spender }) };
}

function changedSchedule(proposed: Terms, changes: Optional<Schedule>, now: number): Schedule {
  const { timeZone, schedule: before } = proposed;
  const unit = changes.unit ?? (changes.dayOfMonth ? 'month' : before.unit);
  const every = changes.every ?? (unit === before.unit ? before.every : 1);
  const { firstDueAt = before.firstDueAt } = changes;
  if (unit !== 'day' && !Number.isInteger(every))
    refuse('schedule.every', `expected a whole number of ${unit}s`);
  if (periodOf({ every, unit }) < SHORTEST_RHYTHM_MS)
    refuse('schedule.every', 'a rhythm under 20 hours is no chore');
  if (periodOf({ every, unit }) > LONGEST_MS / 6) refuse('schedule.every', 'rounds are too far apart');
  if (firstDueAt > now + LONGEST_MS) refuse('schedule.firstDueAt', 'it is more than ten years away');

  const first = toWallClock(firstDueAt, timeZone);
  const isMoved = firstDueAt !== before.firstDueAt;
  const keepsDays = unit === before.unit && every === before.every && !changes.dayOfMonth;
  const days = changes.days ?? (keepsDays ? before.days : undefined);
  if (days)
    return startingAfterDone(proposed, onDays({ every, unit, dayOfMonth: null, firstDueAt }, days), now);
  if (keepsDays && before.weekday !== undefined)
    return startingAfterDone(proposed, { ...before, firstDueAt }, now);

  const dayOfMonth =
    unit === 'month'
      ? (changes.dayOfMonth ?? (isMoved ? null : before.dayOfMonth) ?? new Date(first).getUTCDate())
      : null;
  const onDay = dayOfMonth === null ? first : dayInMonth(first, 0, dayOfMonth) + (first % DAY);
  const calendar = {
    timeZone,
    schedule: { every, unit, dayOfMonth, firstDueAt: fromWallClock(onDay, timeZone) },
  };
  if (isMoved && onDay === first) {
    if (timesOf(calendar, 0).closesAt <= now)
      refuse('schedule.firstDueAt', 'that round is over. Times are Unix milliseconds');
    return calendar.schedule;
  }
  if (onDay === first) return startingAt(calendar, Math.max(0, roundAt(calendar, now)));
  return startingAfterDone(proposed, calendar.schedule, now);
}

/** Moving the day must not bring back the round before, which is done. */
function startingAfterDone(proposed: Terms, schedule: Schedule, now: number): Schedule {
  const calendar = { timeZone: proposed.timeZone, schedule };
  const isPutOff = schedule.firstDueAt > proposed.schedule.firstDueAt;
  const afterDone = roundAt(calendar, dueAtOf(proposed, -1)) + 1;
  return startingAt(
    calendar,
    Math.max(roundAt(calendar, now), isPutOff ? Math.max(0, afterDone) : afterDone),
  );
}

function onDays(base: Schedule, days: number[]): Schedule {
  const schedule = { ...base, days: days.toSorted((a, b) => a - b) };
  if (base.unit === 'day' || base.every !== 1)
    refuse('schedule.days', 'they are for every week or every month');
  if (days.some((day) => (base.unit === 'week' ? day > 6 : day < 1)))
    refuse('schedule.days', 'expected 0 (Sunday) to 6 in a week, or 1 to 31 in a month');
  if (!hasRoomBetweenRounds(schedule)) refuse('schedule.days', 'two of them are too close together');
  return schedule;
}

function changedSteps(steps: StepTerms[], changes: StepChanges[]): StepTerms[] {
  if (changes.length > steps.length) refuse('steps', `this chore has only ${steps.length}`);
  const kept = steps.flatMap((_, index) => (changes[index]?.omit ? [] : index));
  if (kept.every((index) => steps[index]?.turn !== null))
    refuse('steps', 'at least one must be left for every round');
  return kept.map((index) => {
    const step = changedStep(steps[index] as StepTerms, changes[index] ?? {}, `steps.${index}`);
    if (step.proceedsOf === null) return step;
    if (!kept.includes(step.proceedsOf))
      refuse(`steps.${index}`, 'it passes on the proceeds of a step that is left out');
    return { ...step, proceedsOf: kept.indexOf(step.proceedsOf) };
  });
}

function changedStep(step: StepTerms, changes: StepChanges, field: string): StepTerms {
  const { recipient, worstPrice } = changes;
  if (recipient && step.action.category !== 'transfer')
    refuse(`${field}.recipient`, 'this step is no payment');
  if (worstPrice && step.action.intoCoin === null) refuse(`${field}.worstPrice`, 'this step is no swap');
  return {
    ...step,
    ...changedAmount(step, changes, field),
    action: { ...step.action, target: recipient ?? step.action.target },
    worstPrice: worstPrice ? { pay: BigInt(worstPrice.pay), get: BigInt(worstPrice.get) } : step.worstPrice,
  };
}

function changedAmount(step: StepTerms, changes: StepChanges, field: string): Partial<StepTerms> {
  const { amount, least: givenLeast = amount, most: givenMost = amount } = changes;
  if (givenLeast === undefined && givenMost === undefined) return {};
  if (step.kind === 'none' && !step.limits) refuse(field, 'this step spends nothing, so it has no amount');
  const most = BigInt(givenMost ?? step.limits?.most ?? refuse(`${field}.most`, 'it is needed with least'));
  const lowest = step.limits?.least ?? 1n;
  const least = BigInt(givenLeast ?? (lowest < most ? lowest : most));
  if (least > most) refuse(`${field}.least`, 'it is above the most');
  const wanted = amount === undefined ? (step.usual ?? most) : BigInt(amount);
  const usual = wanted < least ? least : wanted > most ? most : wanted;
  // Raising the most of a fixed payment leaves room, and does not make it a bill.
  const isFixed = least === most || amount !== undefined || step.kind === 'fixed';
  const kind = step.kind === 'none' ? 'none' : isFixed ? 'fixed' : 'range';
  return { kind, limits: { least, most }, usual, proceedsOf: null };
}
