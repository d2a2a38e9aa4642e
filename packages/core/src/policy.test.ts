import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from './errors.ts';
import { DEFAULT_POLICY, parsePolicyDocument, resolvePolicy } from './policy.ts';
import { SUI } from './primitives.ts';

const read = (json) => resolvePolicy(parsePolicyDocument(json));

it.each([
  [{ categories: { swap: { windwo: 5 } } }, /categories\.swap: .*"windwo"/],
  [{ categories: { swaps: {} } }, /categories: .*"swaps"/],
  [{ defaults: { confidence: 85 } }, /defaults\.confidence: /],
  [
    { categories: { stake: { window: 5 } } },
    /categories\.stake\.hitsNeeded: 8 hits cannot fit in a window of 5/,
  ],
  [{ defaults: { amountCaps: { SUI: 5 } } }, /defaults\.amountCaps\.SUI: .*full coin type/],
  [{ defaults: { dailyBudget: { '0x2::sui::SUI': 1.5 } } }, /dailyBudget\.0x2::sui::SUI: .*smallest unit/],
  [{ defaults: { dailyBudget: { '0x2::a::B<nonsense>': 1 } } }, /dailyBudget.*full coin type/],
  [{ defaults: { amountCaps: { '0x2::sui::sui': 1 } } }, /SUI is spelt/],
  [{ defaults: { amountCaps: { '0x2::coin::Coin<0x2::sui::SUI>': 1 } } }, /inside the angle brackets/],
  [{ defaults: { amountCaps: { '0x2::sui::SUI': 1, [SUI]: 99 } } }, /listed twice/],
  [{ sameRecipient: [['0x1', 'nobody']] }, /sameRecipient\.0\.1: not a Sui address/],
  [
    {
      sameRecipient: [
        ['0x1', '0x2'],
        ['0x02', '0x3'],
      ],
    },
    /listed twice/,
  ],
])('names the place of the fault in %j', (json, message) => {
  expect(() => read(json)).toThrow(message);
});

it('lets a category win over the defaults, and a later document over an earlier', () => {
  const file = { preset: 'strict', defaults: { lapseDays: 20 }, categories: { swap: { lapseDays: 5 } } };
  const { rules } = resolvePolicy(file, { categories: { stake: { lapseDays: 9 } } });
  expect([rules.claim.lapseDays, rules.swap.lapseDays, rules.stake.lapseDays]).toEqual([20, 5, 9]);
  expect(rules.claim).toMatchObject({ liveOnly: true, hitsNeeded: 19 });
});

it("lays a wallet's preset over the operator's looser rules", () => {
  const { rules } = resolvePolicy({ defaults: { confidence: 0.5, lapseDays: 60 } }, { preset: 'strict' });
  expect(rules.claim).toMatchObject({ confidence: 0.95, lapseDays: 14 });
});

it('gives equal rules the same id, however they are spelt', () => {
  const short = read({ defaults: { amountCaps: { '0x2::sui::SUI': 5 } } });
  expect(short).toEqual(read({ preset: 'default', defaults: { amountCaps: { [SUI]: '5' } } }));
  expect(short.id).not.toBe(DEFAULT_POLICY.id);
});

it('makes a policy or a clear error of any JSON', async () => {
  const key = fc.constantFrom(
    'defaults',
    'categories',
    'swap',
    'window',
    'amountCaps',
    'sameRecipient',
    SUI,
    'preset',
  );
  await fc.assert(
    fc.property(fc.object({ key, maxDepth: 3, maxKeys: 2 }), (json) => {
      try {
        expect(read(json).id).toHaveLength(16);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  );
});
