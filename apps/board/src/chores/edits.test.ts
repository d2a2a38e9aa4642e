import { addressOf } from '@shadowright/core/testing';
import { handOverBodySchema } from '@shadowright/shared/api';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldTime, readEdits, refusedField } from './edits.ts';

const proposed = {
  steps: [{ amount: { decimals: 6 }, worstPrice: { pay: { amount: '50000000' }, decimals: 9 } }],
  schedule: { every: 2, unit: 'week' },
};
const sent = (edits) => JSON.parse(JSON.stringify(readEdits(proposed, edits).body));

test('only what was touched is sent, in base units', () => {
  expect(sent({})).toEqual({ steps: [{}] });
  expect(sent({ '0.most': '60.5', '0.price': '12', unit: 'month' })).toEqual({
    steps: [{ most: '60500000', worstPrice: { pay: '50000000', get: '12000000000' } }],
    schedule: { every: 2, unit: 'month' },
  });
});

test('a recipient with a digit missing is a fault, and is never padded', () => {
  const { body, faults } = readEdits(proposed, { '0.recipient': addressOf('landlord').slice(0, -1) });
  expect([body.steps[0].recipient, faults['0.recipient']]).toEqual([
    undefined,
    expect.stringContaining('63 of'),
  ]);
});

test('whatever is typed for an amount or a recipient is a fault, or else goes into a valid body', async () => {
  const field = fc.constantFrom('amount', 'least', 'most', 'price', 'recipient');
  await fc.assert(
    fc.property(field, fc.oneof(fc.string(), fc.stringMatching(/^[\d.,]{0,9}$/)), (name, typed) => {
      const { body, faults } = readEdits(proposed, { [`0.${name}`]: typed });
      expect(Object.keys(faults).length + Object.values(body.steps[0]).filter(Boolean).length).toBe(1);
      handOverBodySchema.parse(body);
    }),
  );
});

test('a time that a field shows reads back as the same minute', () => {
  const at = Date.UTC(2027, 6, 1, 23, 30);
  expect(sent({ firstDueAt: fieldTime(at) }).schedule.firstDueAt).toBe(at);
});

test('a refusal is put beside its field, without what only programs need', () => {
  expect(
    refusedField('The terms are not valid. endsAt: it is in the past. Times are Unix milliseconds'),
  ).toEqual({
    endsAt: 'It is in the past.',
  });
  expect(refusedField('The terms are not valid. steps.0.least: it is above the most')).toHaveProperty([
    '0.least',
  ]);
});
