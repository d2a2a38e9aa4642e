import { foldBoard } from '@shadowright/core';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { authorityOf } from './authority.ts';

const hits = (count, category) => Array(count).fill({ action: anAction(category) });

function boardAfter(turns, lapsed = []) {
  const board = foldBoard(addressOf('owner'), memoriesOf(addressOf('owner'), turns));
  const licences = board.licences.map((licence) => ({
    ...licence,
    lapse: lapsed.includes(licence.category) ? { status: 'lapsed', at: 0 } : null,
  }));
  return { ...board, licences, watching: true, paused: false, progress: { phase: 'live' } };
}

const licensed = [...hits(8, 'swap'), ...hits(9, 'claim')];

test('it names what is licensed, and the evidence', () => {
  const { headline, why } = authorityOf(boardAfter(licensed));
  expect(headline).toBe('The agent may swap coins and claim rewards on its own.');
  expect(why).toContain('17 of the last 17');
});

test('a lapsed licence is not offered', () => {
  expect(authorityOf(boardAfter(licensed, ['swap'])).headline).toBe(
    'The agent may claim rewards on its own.',
  );
  expect(authorityOf(boardAfter(licensed, ['swap', 'claim'])).headline).toMatch('lapsed');
});

test('without a licence it names the closest', () => {
  const { why } = authorityOf(boardAfter([...hits(2, 'swap'), ...hits(6, 'stake')]));
  expect(why).toContain('Stake, which needs 2 more hits in a row');
});

test('after a miss it says which licence was revoked', () => {
  const { why } = authorityOf(
    boardAfter([...hits(8, 'swap'), { action: anAction('swap'), predicted: null }]),
  );
  expect(why).toContain('The Swap licence was revoked at decision 9');
});

test('it never says that the agent may act while anything stops it', async () => {
  const board = boardAfter(licensed);
  const obstacles = [
    { paused: true },
    { watching: false },
    { broken: 'Memory 3 is missing.' },
    { progress: { phase: 'halted' } },
    { progress: { phase: 'backfilling' } },
  ];
  await fc.assert(
    fc.property(fc.subarray(obstacles, { minLength: 1 }), (present) => {
      const { tone, headline } = authorityOf(Object.assign({ ...board }, ...present));
      expect(tone).not.toBe('licensed');
      expect(headline).not.toMatch('on its own');
    }),
  );
});
