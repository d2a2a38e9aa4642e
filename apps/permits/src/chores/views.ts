import {
  type Calendar,
  type Chore,
  costFrom,
  describeSchedule,
  describeStanding,
  ENDING_NOTICE_MS,
  isRunning,
  type Ledger,
  nextRoundOf,
  type PastRound,
  type Reason,
  roundAt,
  rulesUnder,
  type StepTerms,
  type Terms,
  UNSIGNED,
  unsignedLimits,
} from '@shadowright/core';
import type { ChoreView, RoundView, StepAmountView, StepView, TermsView } from '@shadowright/shared/api';
import { actionView, amountView, type CoinNames, coinInfo } from '../views/views.ts';

export interface Viewing {
  directory: CoinNames;
  ledger: Ledger;
  now: number;
  /** What stands in the way of every chore of the wallet. */
  blocked: Reason | null;
}

export const NEVER: Reason = {
  code: 'never',
  message: 'The policy never lets an agent do a step of this chore.',
};

export function stepAmountView(
  directory: CoinNames,
  { kind, limits, usual, action: { coin } }: StepTerms,
): StepAmountView {
  const view = (amount: bigint | null = null) =>
    coin && amount !== null ? amountView(directory, { coin, amount }) : null;
  return {
    kind,
    least: view(limits?.least),
    most: view(limits?.most),
    usual: view(usual),
    decimals: coin ? coinInfo(directory, coin).decimals : null,
  };
}

function stepView(directory: CoinNames, step: StepTerms): StepView {
  const { turn, worstPrice } = step;
  const action = actionView(step.action);
  const amount = stepAmountView(directory, step);
  const { coin, intoCoin } = action;
  return {
    action,
    text: describeStep(action, amount),
    turn,
    amount,
    worstPrice:
      worstPrice && coin && intoCoin
        ? {
            pay: amountView(directory, { coin, amount: worstPrice.pay }),
            get: amountView(directory, { coin: intoCoin, amount: worstPrice.get }),
            decimals: coinInfo(directory, intoCoin).decimals,
          }
        : null,
  };
}

/** The action's text with the amount before its coin: "send 600 USDC to …". */
function describeStep(
  { verb, text }: StepView['action'],
  { kind, least, most, usual }: StepAmountView,
): string {
  const figure = (amount: StepAmountView['most']): string => amount?.text.split(' ')[0] ?? '';
  const isInCoins = !usual?.text.includes('base units');
  const sizes = {
    fixed: figure(usual),
    range: `${figure(least)} to ${figure(most)}`,
    proceeds: 'that',
    none: '',
  };
  const size = isInCoins || kind === 'proceeds' ? sizes[kind] : '';
  return size ? `${text.slice(0, verb.length)} ${size}${text.slice(verb.length)}` : text;
}

function scheduleView(calendar: Calendar): TermsView['schedule'] {
  return { ...calendar.schedule, text: describeSchedule(calendar) };
}

export function termsView({ directory, ledger }: Viewing, terms: Terms, fromRound = 0): TermsView {
  const { rounds, mostPerRound, worstCase } = costFrom(terms, fromRound);
  return {
    steps: terms.steps.map((step) => stepView(directory, step)),
    schedule: scheduleView(terms),
    timeZone: terms.timeZone,
    endsAt: terms.endsAt,
    hitsNeeded: rulesUnder(ledger.policy, terms).hitsNeeded,
    spender: terms.spender ?? null,
    rounds,
    mostPerRound: mostPerRound.map((amount) => amountView(directory, amount)),
    worstCase: worstCase.map((amount) => amountView(directory, amount)),
  };
}

function roundView(directory: CoinNames, { dueAt, at, outcome, by, digests, spent }: PastRound): RoundView {
  return { dueAt, at, outcome, by, digests, spent: spent.map((amount) => amountView(directory, amount)) };
}

function statusOf({ handOver, standing }: Chore, now: number): ChoreView['status'] {
  if (!handOver) return 'owner';
  if (isRunning(handOver, now)) return standing.state === 'licensed' ? 'agent' : 'supervised';
  return handOver.takenBackAt === null ? 'ended' : 'taken-back';
}

function sentenceOf({ schedule, steps }: TermsView): string {
  const parts = steps.flatMap(({ text, turn }, index) => {
    const inTurn = steps.filter((step) => step.turn !== null);
    if (turn !== null)
      return steps[index] === inTurn[0] ? `${inTurn.map((step) => step.text).join(' or ')}, in turn` : [];
    return text;
  });
  return `${schedule.text[0]?.toUpperCase()}${schedule.text.slice(1)}: ${parts.join(', then ')}`;
}

export function choreView(viewing: Viewing, chore: Chore, proposedTerms: Terms): ChoreView {
  const { directory, now, blocked } = viewing;
  const { id, found, handOver, standing, rules } = chore;
  const proposed = termsView(viewing, proposedTerms);
  const running = handOver && isRunning(handOver, now) ? handOver : undefined;
  const terms = running && {
    ...termsView(viewing, running.terms, Math.max(running.round, roundAt(running.terms, now))),
    since: running.since,
    ending: now >= running.terms.endsAt - ENDING_NOTICE_MS,
  };
  const shown = terms ?? proposed;
  const { state, calls, missing } = describeStanding(standing, rules);
  const lastDone = handOver?.past.find(({ outcome }) => outcome === 'done' || outcome === 'rejected');
  return {
    id,
    state,
    status: statusOf(chore, now),
    text: sentenceOf(shown),
    steps: shown.steps,
    schedule: shown.schedule,
    nextDueAt: running ? (nextRoundOf(running, now)?.dueAt ?? null) : proposed.schedule.firstDueAt,
    calls,
    missing,
    blocked: blocked ?? (rules.never ? NEVER : unsignedLimits(viewing.ledger, id, now) ? UNSIGNED : null),
    lastDoneAt: Math.max(lastDone?.at ?? 0, found?.series.lastAt ?? 0) || null,
    rounds: handOver?.past.map((round) => roundView(directory, round)) ?? [],
    handOver: terms ?? null,
    proposed,
  };
}

export function soonestFirst(views: ChoreView[]): ChoreView[] {
  return views.toSorted((a, b) => (a.nextDueAt ?? Number.MAX_VALUE) - (b.nextDueAt ?? Number.MAX_VALUE));
}
