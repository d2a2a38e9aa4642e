import { type Action, sameAction } from '../../action.ts';
import type { Activity } from '../../activity.ts';
import { amountOf } from '../../amounts.ts';
import { applyRules, type Objection, type Rule } from '../../check/rules/rule.ts';
import { sameUnderPolicy } from '../../policy.ts';
import { describeDuration } from '../../text.ts';
import { sizeOf } from '../../wallet/action-record.ts';
import { recordOf } from '../../wallet/history.ts';
import type { WalletState } from '../../wallet/state.ts';
import { timesOf } from '../calendar/schedule.ts';
import { doerOf, type HandOver, nextRoundOf, type OpenRound, rulesUnder, standingOf } from './hand-over.ts';
import { allowsSize } from './step-terms.ts';
import type { NumberedStep } from './terms.ts';

/** Where an action stands in one hand-over, before there are any bytes. */
export interface ChoreFacts {
  now: number;
  action: Action;
  chore: string;
  handOver: HandOver;
  never: boolean;
  licensed: boolean;
  round: OpenRound | undefined;
  /** The round's steps of this action that are still to be taken. */
  steps: NumberedStep[];
}

type StepFacts = ChoreFacts & { activity: Activity };

export function choreFacts(
  { ledger }: WalletState,
  chore: string,
  handOver: HandOver,
  action: Action,
  now: number,
): ChoreFacts {
  const round = nextRoundOf(handOver, now);
  return {
    now,
    action,
    chore,
    handOver,
    never: rulesUnder(ledger.policy, handOver.terms).never,
    licensed: standingOf(handOver, ledger.policy).state === 'licensed',
    round,
    steps: round?.left.filter((step) => sameAction(step.action, action)) ?? [],
  };
}

/** The hand-overs that the action falls under. If there is one, no category licence allows it. */
export function choresGoverning(state: WalletState, action: Action, now: number): ChoreFacts[] {
  const { handOvers, policy } = state.ledger;
  return Object.entries(handOvers)
    .filter(([, { governs }]) => governs.some((governed) => sameUnderPolicy(policy, governed, action)))
    .map(([chore, handOver]) => choreFacts(state, chore, handOver, action, now));
}

/** The memories to compare the action with. A recipient that the owner wrote into the terms has none of its own. */
export function precedentSeqs(state: WalletState, action: Action): number[] {
  const own = recordOf(state.history, state.ledger.policy, action)?.seqs ?? [];
  if (own.length > 0) return own;
  const steps = Object.values(state.ledger.handOvers).flatMap(({ terms }) => terms.steps);
  return steps.find((step) => sameAction(step.action, action))?.precedents ?? [];
}

/** The owner may be about to take the next step. In a supervised round the agent has to ask anyway. */
export function isOwnersRound({ round, licensed }: Pick<ChoreFacts, 'round' | 'licensed'>): boolean {
  return licensed && doerOf(round?.taken ?? []) === 'owner';
}

export function isOpen(facts: ChoreFacts): boolean {
  const { round, steps, now } = facts;
  return round !== undefined && now >= round.opensAt && steps.length > 0 && !isOwnersRound(facts);
}

/** Null if the terms have no further round. */
export function nextOpening({ round, handOver: { terms }, now }: ChoreFacts): number | null {
  const next = round && (now < round.opensAt ? round : timesOf(terms, round.index + 1));
  return next && next.dueAt < terms.endsAt ? next.opensAt : null;
}

/** One approval covers the whole round. */
export function needsApproval({ licensed, round }: Pick<ChoreFacts, 'round' | 'licensed'>): boolean {
  return !licensed && !round?.taken.some(({ by }) => by === 'approved');
}

/** Whether the terms cover this action, now. */
export const HAND_OVER_RULES: Rule<ChoreFacts>[] = [
  {
    code: 'taken-back',
    verdict: 'ask',
    objection: ({ handOver }) => handOver.takenBackAt !== null && 'The owner has taken this chore back.',
  },
  {
    code: 'hand-over-ended',
    verdict: 'ask',
    objection: ({ handOver, round }) =>
      handOver.takenBackAt === null && !round && 'The hand-over has no round left. The owner can renew it.',
  },
  {
    code: 'never',
    verdict: 'ask',
    objection: ({ never }) => never && 'The policy never lets an agent do a step of this chore.',
  },
  {
    code: 'not-due',
    verdict: 'ask',
    objection(facts) {
      const { round, now } = facts;
      if (!round || isOpen(facts)) return false;
      if (now < round.opensAt) return `The next round opens in ${describeDuration(round.opensAt - now)}.`;
      return isOwnersRound(facts) ? 'The owner is doing this round.' : 'This round has no such step left.';
    },
  },
  {
    code: 'supervised',
    verdict: 'ask',
    objection: (facts) =>
      isOpen(facts) && needsApproval(facts) && 'This chore is supervised: each round waits for the owner.',
  },
];

function stepFor({ steps, round, activity }: StepFacts): NumberedStep | undefined {
  return steps.find((step) => round && allowsSize(step, round, sizeOf(activity)));
}

/** Whether the terms cover these amounts. */
export const TERMS_RULES: Rule<StepFacts>[] = [
  {
    code: 'outside-terms',
    verdict: 'ask',
    objection: (facts) =>
      facts.steps.length > 0 &&
      !stepFor(facts) &&
      (facts.steps[0]?.kind === 'proceeds'
        ? 'The amount is not what the step before brought in.'
        : "The amount is outside the chore's terms."),
  },
  {
    code: 'worst-price',
    verdict: 'ask',
    objection(facts) {
      const { action, footprint } = facts.activity;
      const worst = (stepFor(facts) ?? facts.steps[0])?.worstPrice;
      const [paid, got] = [
        amountOf(footprint.spent, action.coin),
        amountOf(footprint.received, action.intoCoin),
      ];
      return (
        !!worst && got * worst.pay < worst.get * paid && "The price is worse than the chore's terms allow."
      );
    },
  },
];

export interface ChoreRuling {
  facts: StepFacts;
  objections: Objection[];
}

/** Of chores that share the action, the one that objects least, an open round first. Undefined if none governs it. */
export function rulingOfChores(state: WalletState, activity: Activity, now: number): ChoreRuling | undefined {
  const rulings = choresGoverning(state, activity.action, now).map((governing) => {
    const facts = { ...governing, activity };
    return { facts, objections: applyRules([...HAND_OVER_RULES, ...TERMS_RULES], facts) };
  });
  const isUnderWay = ({ facts }: ChoreRuling): number => Number((facts.round?.taken.length ?? 0) > 0);
  return rulings.sort(
    (a, b) =>
      Number(isOpen(b.facts)) - Number(isOpen(a.facts)) ||
      a.objections.length - b.objections.length ||
      isUnderWay(b) - isUnderWay(a) ||
      (a.facts.round?.dueAt ?? Number.MAX_VALUE) - (b.facts.round?.dueAt ?? Number.MAX_VALUE),
  )[0];
}
