import { sameUnderPolicy } from '../../policy.ts';
import { describeDuration } from '../../text.ts';
import type { ActionFacts } from '../facts.ts';
import type { Rule } from './rule.ts';

const isPredicted = ({ call, action, policy }: ActionFacts): boolean =>
  call !== null && sameUnderPolicy(policy, call.action, action);

/** Whether a category's licence covers this action, now. */
export const LICENCE_RULES: Rule<ActionFacts>[] = [
  {
    code: 'not-licensed',
    verdict: 'ask',
    objection: ({ standing, action }) =>
      standing.state !== 'licensed' && `The ${action.category} category is ${standing.state}, not licensed.`,
  },
  {
    code: 'lapsed',
    verdict: 'ask',
    objection: ({ lapse }) =>
      lapse?.status === 'lapsed' && 'The licence has lapsed. One hit or "renew" revives it.',
  },
  {
    code: 'other-predictor',
    verdict: 'ask',
    objection: ({ samePredictor }) => !samePredictor && 'The licences were earned by another predictor.',
  },
  {
    code: 'not-predicted',
    verdict: 'ask',
    objection: (facts) => !isPredicted(facts) && 'This is not what the owner is expected to do next.',
  },
  {
    code: 'low-confidence',
    verdict: 'ask',
    objection(facts) {
      const needed = facts.policy.rules[facts.action.category].confidence;
      return (
        isPredicted(facts) && (facts.call?.confidence ?? 0) < needed && `The confidence is below ${needed}.`
      );
    },
  },
  {
    // A policy may join recipients, and must not become a way to pay one that the owner never has.
    code: 'no-precedent',
    verdict: 'ask',
    objection({ record, action }) {
      if (record?.targets.includes(action.target)) return false;
      return action.category === 'transfer'
        ? 'The owner has not paid this coin to this recipient.'
        : 'The owner has not done this.';
    },
  },
  {
    // A monthly payment is always "next", and must not be allowed daily.
    code: 'not-due',
    verdict: 'ask',
    objection({ record, round, now }) {
      if (!record?.rounds.length || round?.left) return false;
      if (!round) return 'The owner has not done this often enough to have a rhythm.';
      const wait = describeDuration(round.nextOpensAt - now);
      return `The next round opens in ${wait}: the owner does it ${describeDuration(round.nextDueAt - round.dueAt)} after the last.`;
    },
  },
];
