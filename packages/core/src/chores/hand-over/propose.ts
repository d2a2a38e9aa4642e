import { InputError } from '../../errors.ts';
import { DAY } from '../../primitives.ts';
import { recordOf } from '../../wallet/history.ts';
import type { WalletState } from '../../wallet/state.ts';
import { type Calendar, roundAt, startingAt, timesOf } from '../calendar/schedule.ts';
import { fromWallClock, toWallClock } from '../calendar/time-zone.ts';
import type { Chore } from '../chores.ts';
import { scheduleOf } from '../finding/rhythm.ts';
import { type HandOver, isRunning, nextRoundOf } from './hand-over.ts';
import { ENDING_NOTICE_MS } from './progress.ts';
import type { StepTerms, Terms } from './terms.ts';

const DEFAULT_LENGTH = { ms: 90 * DAY, rounds: 6 };

export interface Proposing {
  state: Pick<WalletState, 'history' | 'ledger'>;
  timeZone: string;
  now: number;
  /** The steps as the memories show them, for a chore that is found. */
  learned: StepTerms[];
}

/** The terms that Shadowright offers. Those of a hand-over do not drift, so it offers them again. */
export function proposeTerms({ found, handOver }: Chore, proposing: Proposing): Terms {
  const { timeZone, now, learned } = proposing;
  if (handOver && (handOver.takenBackAt === null || !found)) return renewed(handOver, proposing);
  if (!found) throw new InputError('This chore has stopped.');
  const terms = {
    steps: learned,
    schedule: scheduleOf(found.series, timeZone),
    timeZone,
    endsAt: 0,
    hitsNeeded: null,
  };
  // A round that was missed does not change whose turn it is.
  const schedule = startingAt(terms, Math.max(0, roundAt(terms, now)));
  return { ...terms, schedule, endsAt: defaultEnd({ schedule, timeZone }, now) };
}

export function defaultEnd(calendar: Calendar, now: number): number {
  return Math.max(now + DEFAULT_LENGTH.ms, timesOf(calendar, DEFAULT_LENGTH.rounds - 1).closesAt);
}

/** A change of other terms must not put off the end. Only a hand-over that is about to run out is offered a new one. */
export function keptEndOf(handOver: HandOver | undefined, now: number): number | undefined {
  if (!handOver || !nextRoundOf(handOver, now)) return undefined;
  return now < handOver.terms.endsAt - ENDING_NOTICE_MS ? handOver.terms.endsAt : undefined;
}

function renewed(handOver: HandOver, { state: { history, ledger }, timeZone, now }: Proposing): Terms {
  const { terms } = handOver;
  // Rounds are not followed after the end, so one that the owner has done since must be found in the memories.
  const doneSince = terms.steps
    .filter(({ shared }) => !shared && !isRunning(handOver, now))
    .map(
      ({ action }) => roundAt(terms, recordOf(history, ledger.policy, action)?.rounds.at(-1)?.at ?? 0) + 1,
    );
  const round = Math.max(handOver.round, roundAt(terms, now), ...doneSince);
  const next = startingAt(terms, round);
  const schedule = {
    ...next,
    firstDueAt: fromWallClock(toWallClock(next.firstDueAt, terms.timeZone), timeZone),
  };
  return {
    ...terms,
    steps: terms.steps.map((step) =>
      step.turn === null ? step : { ...step, turn: (step.turn + round) & 1 },
    ),
    schedule,
    timeZone,
    endsAt: keptEndOf(handOver, now) ?? Math.max(terms.endsAt, defaultEnd({ schedule, timeZone }, now)),
  };
}
