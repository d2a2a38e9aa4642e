import { expect, it } from 'vitest';
import { CATEGORIES } from '../action.ts';
import { resolvePolicy } from '../policy.ts';
import { SUI } from '../primitives.ts';
import { addressOf } from '../testing.ts';
import { raisedLimits } from './raised-limits.ts';

const raised = (before, after) => raisedLimits(resolvePolicy(before), resolvePolicy(after));
const forSwaps = (swap) => ({ categories: { swap } });

it.each([
  [{ never: true }, {}],
  [{ minMemories: 6 }, {}],
  [{}, { window: 11 }],
  [{ window: 11, hitsNeeded: 9 }, {}],
  [{ probation: 4 }, {}],
  [{ confidence: 0.9 }, {}],
  [{ liveOnly: true }, {}],
  [{}, { lapseDays: 31 }],
  [{ amountCaps: { [SUI]: '9' } }, { amountCaps: { [SUI]: '10' } }],
  [{ dailyBudget: { [SUI]: '9' } }, {}],
])('counts going from %j to %j as raised, and not the way back', (tight, loose) => {
  expect(raised(forSwaps(tight), forSwaps(loose))).toEqual(['swap']);
  expect(raised(forSwaps(loose), forSwaps(tight))).toEqual([]);
});

it('counts leaving the strict preset, and joining recipients', () => {
  expect([raised({}, { preset: 'strict' }), raised({ preset: 'strict' }, {})]).toEqual([[], CATEGORIES]);
  const joined = { sameRecipient: [[addressOf('a'), addressOf('b')]] };
  expect([raised({}, joined), raised(joined, joined), raised(joined, {})]).toEqual([['transfer'], [], []]);
});
