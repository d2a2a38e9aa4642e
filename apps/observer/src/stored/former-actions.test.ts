import { SUI } from '@shadowright/core';
import { addressOf, anAction, anActivity } from '@shadowright/core/testing';
import { expect, it } from 'vitest';
import { repeatKey } from './former-actions.ts';

it.each([
  ['defi', true],
  ['transfer', false],
])('takes a %s action that pays someone else for a repeat: %s', (category, isRepeat) => {
  const paying = (name) =>
    repeatKey(anActivity(anAction(category), 1n, { paid: [{ to: addressOf(name), coin: SUI, amount: 1n }] }));
  expect(paying('one') === paying('another')).toBe(isRepeat);
});
