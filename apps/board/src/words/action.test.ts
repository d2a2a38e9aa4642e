import { describeAction } from '@shadowright/core';
import { anAction } from '@shadowright/core/testing';
import { expect, test } from 'vitest';
import { phraseOf } from './action.ts';

const viewOf = (action) => ({ ...action, text: describeAction(action) });
const payment = viewOf(anAction('transfer'));
const amounts = [{ coin: payment.coin, amount: '600000000000', text: '600 SUI' }];

test('a payment says how much and to whom', () => {
  expect(phraseOf(payment, { name: 'Landlord $& to Co', amounts, bound: 'up to' })).toBe(
    'send up to 600 SUI to Landlord $& to Co',
  );
});

test('an amount of another coin is left out', () => {
  expect(phraseOf(payment, { amounts: [{ ...amounts[0], coin: '0x1::other::COIN' }] })).toBe(payment.text);
});

test('a swap keeps what it buys', () => {
  const swap = viewOf({ ...anAction('swap'), coin: payment.coin, intoCoin: '0x1::usdc::USDC' });
  expect(phraseOf(swap, { amounts })).toMatch(/^swap 600 SUI for USDC at /);
});
