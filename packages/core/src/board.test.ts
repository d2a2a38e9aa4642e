import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CATEGORIES } from './action.ts';
import { foldBoard } from './board.ts';
import { readMemory } from './memory.ts';
import { resolvePolicy } from './policy.ts';
import { addressOf, anAction, memoriesOf } from './testing.ts';

const wallet = addressOf('wallet');
const stake = anAction('stake');
const swap = anAction('swap');

/** `✓` is a hit in stake and `✗` a miss with no prediction. */
const calls = (marks) =>
  [...marks].map((mark) => ({ action: stake, predicted: mark === '✓' ? stake : null }));
const licence = (turns, policy, category = 'stake') =>
  foldBoard(wallet, memoriesOf(wallet, turns), policy).licences.find((it) => it.category === category);

describe('the licence rules', () => {
  it.each([
    ['four memories leave it locked', '✓✓✓✓', 'locked'],
    ['the fifth unlocks it', '✓✓✓✓✓', 'shadowing'],
    ['four of five is not enough', '✗✓✓✓✓', 'shadowing'],
    ['seven of ten is not enough', '✓✓✗✓✓✗✓✗✓✓', 'shadowing'],
    ['a hit that leaves eight of the last ten earns it', '✓✓✗✓✓✓✓✗✓✓', 'licensed'],
    ['a miss while licensed revokes', '✓✓✓✓✓✓✓✓✓✓✗', 'shadowing'],
    ['two hits after a revocation are not enough', '✓✓✓✓✓✓✓✓✓✓✗✓✓', 'shadowing'],
    ['three in a row win it back', '✓✓✓✓✓✓✓✓✓✓✗✓✓✓', 'licensed'],
    ['a miss on probation starts the count again', '✓✓✓✓✓✓✓✓✓✓✗✓✓✗✓✓', 'shadowing'],
    ['three in a row do not, without eight of ten', '✓✓✓✓✓✓✓✓✗✗✗✓✓✓', 'shadowing'],
  ])('%s', (_, marks, state) => {
    expect(licence(calls(marks)).state).toBe(state);
  });

  it('counts a miss against the category that was predicted too', () => {
    const turns = [...calls('✓✓✓✓✓✓✓✓'), { action: swap, predicted: stake }];
    expect(licence(turns)).toMatchObject({ state: 'shadowing', revocations: 1, memories: 9 });
    expect(licence(turns, undefined, 'swap')).toMatchObject({ memories: 1, hits: 0 });
  });

  it("takes the agent's own acts as no evidence, for or against", () => {
    const byAgent = calls('✓✓✓✓✓✓✓✓✗').map((turn) => ({ ...turn, byAgent: true }));
    expect(licence(byAgent)).toMatchObject({ state: 'locked', memories: 0 });
    expect(licence([...calls('✓✓✓✓✓✓✓✓'), ...byAgent])).toMatchObject({ state: 'licensed', memories: 8 });
  });

  it('says what is missing, and what the evidence supports', () => {
    expect(licence(calls('✓✓✓✓✓✓✓✓✓✓✗✓')).missing).toBe('2 more hits in a row (on probation)');
    expect(licence(calls('✓✓✗✓✓✓✓✗✓✓'))).toMatchObject({ missing: null, lowerBound: 0.49 });
  });

  it('gives a new predictor none of the licences of the old', () => {
    const turns = [...calls('✓✓✓✓✓✓✓✓'), { action: swap, predictor: 'another' }];
    expect(licence(turns)).toMatchObject({ state: 'locked', revocations: 1 });
  });
});

describe('a policy', () => {
  it('can demand live hits, while any miss still revokes', () => {
    const policy = resolvePolicy({ defaults: { liveOnly: true } });
    const live = calls('✓✓✓✓✓✓✓✓').map((turn) => ({ ...turn, timing: 'live' }));
    expect(licence(calls('✓✓✓✓✓✓✓✓'), policy).state).toBe('locked');
    expect(licence(live, policy).state).toBe('licensed');
    expect(licence([...live, { action: stake, predicted: null, timing: 'late' }], policy).state).toBe(
      'shadowing',
    );
  });

  it('can forbid a category', () => {
    const policy = resolvePolicy({ categories: { stake: { never: true } } });
    expect(licence(calls('✓✓✓✓✓✓✓✓✓✓'), policy)).toMatchObject({ state: 'shadowing', hitsToLicence: null });
  });

  it('can make two recipients one', () => {
    const [first, second] = [anAction('transfer', 'first'), anAction('transfer', 'second')];
    const turns = Array.from({ length: 8 }, () => ({ action: first, predicted: second }));
    const policy = resolvePolicy({ sameRecipient: [[first.target, second.target]] });
    expect(licence(turns, undefined, 'transfer').hits).toBe(0);
    expect(licence(turns, policy, 'transfer').state).toBe('licensed');
  });
});

describe('a broken history', () => {
  const memories = memoriesOf(wallet, calls('✓✓✓✓✓✓✓✓✓✗✓✓✓✓'));
  const licensed = (board) => board.licences.filter(({ state }) => state === 'licensed');

  it('licenses nothing when a memory is left out', () => {
    const board = foldBoard(wallet, memories.toSpliced(9, 1));
    expect([board.broken, licensed(board)]).toEqual(['Memory 10 is missing.', []]);
  });

  it('licenses nothing when a memory is altered', () => {
    const board = foldBoard(wallet, memories.with(9, readMemory(memories[9].text.replace('Miss', 'Hit'))));
    expect([board.broken, licensed(board)]).toEqual([expect.stringMatching(/^Memory 10 was altered/), []]);
  });
});

describe('for any history and policy', () => {
  const action = fc.constantFrom(stake, swap);
  const turn = fc.oneof(
    { weight: 6, arbitrary: fc.record({ action }) },
    { weight: 1, arbitrary: fc.record({ action, predicted: fc.option(action) }) },
  );
  const rules = fc
    .record({
      window: fc.integer({ min: 1, max: 14 }),
      spare: fc.nat(3),
      probation: fc.nat(5),
      minMemories: fc.integer({ min: 1, max: 30 }),
    })
    .map(({ spare, ...rest }) => ({ ...rest, hitsNeeded: Math.max(1, rest.window - spare) }));
  const history = fc.array(turn, { maxLength: 40, size: 'max' });

  it('a licence is held only after a hit, and `hitsToLicence` is exact', async () => {
    const property = fc.property(history, rules, (turns, defaults) => {
      const policy = resolvePolicy({ defaults });
      const now = licence(turns, policy);
      if (now.state === 'licensed') return void expect(now.calls.at(-1)).toBe(true);
      const after = (hits) => licence([...turns, ...calls('✓'.repeat(hits))], policy).state;
      expect(after(now.hitsToLicence)).toBe('licensed');
      expect(after(now.hitsToLicence - 1)).not.toBe('licensed');
    });
    await fc.assert(property, { numRuns: 30 });
  });

  it('every hit counts for exactly one category', async () => {
    const property = fc.property(history, (turns) => {
      const board = foldBoard(wallet, memoriesOf(wallet, turns));
      expect(board.licences.map(({ category }) => category)).toEqual(CATEGORIES);
      expect(board.licences.reduce((sum, { hits }) => sum + hits, 0)).toBe(board.hits);
    });
    await fc.assert(property, { numRuns: 20 });
  });
});

it('keeps the learning curve small and current however long the history', () => {
  const { curve } = foldBoard(wallet, memoriesOf(wallet, calls('✓✗'.repeat(250).concat('✓'))));
  expect(curve.length).toBeLessThanOrEqual(120);
  expect(curve.at(-1)).toEqual({ seq: 501, overall: 0.501, lastTen: 0.5 });
});
