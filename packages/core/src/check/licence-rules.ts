import { sameUnderPolicy } from '../policy.ts';
import { describeDuration } from '../text.ts';
import { dueAt, usualGap } from '../wallet/habit.ts';
import type { CheckFacts } from './facts.ts';
import type { Rule } from './rule.ts';

const isPredicted = ({ call, activity, policy }: CheckFacts): boolean =>
  call !== null && sameUnderPolicy(policy, call.action, activity.action);

/** Whether the agent has earned this action, now. */
export const LICENCE_RULES: Rule[] = [
  {
    code: 'not-licensed',
    verdict: 'ask',
    objection: ({ standing, activity }) =>
      standing.state !== 'licensed' &&
      `The ${activity.action.category} category is ${standing.state}, not licensed.`,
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
      const needed = facts.policy.rules[facts.activity.action.category].confidence;
      return (
        isPredicted(facts) && (facts.call?.confidence ?? 0) < needed && `The confidence is below ${needed}.`
      );
    },
  },
  {
    // A policy may join recipients, and must not become a way to pay one that the owner never has.
    code: 'no-precedent',
    verdict: 'ask',
    objection({ habit, activity: { action } }) {
      if (habit?.targets.includes(action.target)) return false;
      return action.category === 'transfer'
        ? 'The owner has not paid this coin to this recipient.'
        : 'The owner has not done this.';
    },
  },
  {
    // A monthly payment is always "next", and must not be allowed daily.
    code: 'not-due',
    verdict: 'ask',
    objection({ habit, grants, activity, policy, now }) {
      if (!habit) return false;
      const granted = grants.filter(({ action }) => sameUnderPolicy(policy, action, activity.action));
      const last = Math.max(habit.lastAt, ...granted.map(({ at }) => at));
      const gap = usualGap(habit, now - last);
      if (gap === undefined) return 'The owner has not done this often enough to have a rhythm.';
      const wait = dueAt(last, gap) - now;
      return (
        wait > 0 &&
        `It is due in ${describeDuration(wait)}: the owner does it every ${describeDuration(gap)}.`
      );
    },
  },
  {
    code: 'grant-outstanding',
    verdict: 'ask',
    objection({ grants, now }) {
      const open = grants.find(({ used, expiresAt }) => !used && expiresAt > now);
      return (
        open &&
        `Another grant is neither used nor expired. It ends in ${describeDuration(open.expiresAt - now)}.`
      );
    },
  },
];
