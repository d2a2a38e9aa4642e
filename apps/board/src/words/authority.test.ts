import { foldBoard } from '@shadowright/core';
import { addressOf, anAction, memoriesOf } from '@shadowright/core/testing';
import { expect, test } from 'vitest';
import { authorityOf as withBlockers } from './authority.ts';

const hits = (count, category) => Array(count).fill({ action: anAction(category) });

function boardAfter(turns, lapsed = []) {
  const board = foldBoard(addressOf('owner'), memoriesOf(addressOf('owner'), turns));
  const licences = board.licences.map((licence) => ({
    ...licence,
    lapse: lapsed.includes(licence.category) ? { status: 'lapsed', at: 0 } : null,
  }));
  return { ...board, licences, watching: true, paused: false, progress: { phase: 'live' } };
}

const authorityOf = (board) => withBlockers(board, []);
const licensed = [...hits(8, 'swap'), ...hits(9, 'claim')];

test('it names what is licensed, and the evidence', () => {
  const { headline, why } = authorityOf(boardAfter(licensed));
  expect(headline).toBe('Licensed to swap coins and claim rewards.');
  expect(why).toContain('17 of the last 17');
});

test('a lapsed licence is not offered', () => {
  expect(authorityOf(boardAfter(licensed, ['swap'])).headline).toBe('Licensed to claim rewards.');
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

test('whatever stops the agent is said in place of its licences', () => {
  const stopped = withBlockers(boardAfter(licensed), [{ code: 'paused', message: 'the wallet is paused.' }]);
  expect(stopped).toEqual({
    tone: 'held',
    headline: 'No licence can be used just now.',
    why: 'The wallet is paused.',
  });
});
