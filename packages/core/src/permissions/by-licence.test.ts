import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { TestWallet } from '../check/testing.ts';
import { DAY, HOUR, SUI } from '../primitives.ts';
import { anAction, anActivity, predicting } from '../testing.ts';
import { licensedRecords, permissionByLicence } from './by-licence.ts';

const ACTION = anAction('transfer');
const pay = (amount) => anActivity(ACTION, amount);
const limit = fc.option(
  fc.integer({ min: 50, max: 400 }).map((most) => ({ [SUI]: `${most}` })),
  { nil: {} },
);

const owners = fc.record({
  days: fc.integer({ min: 1, max: 20 }),
  repeats: fc.integer({ min: 1, max: 3 }),
  amounts: fc.array(fc.bigInt(100n, 200n), { minLength: 10, maxLength: 12 }),
  policy: fc.record({ amountCaps: limit, dailyBudget: limit, lapseDays: fc.integer({ min: 5, max: 90 }) }),
  confidence: fc.constantFrom(0.9, 0.9, 0.9, 0.5),
  waits: fc.array(fc.constantFrom(0, 0, HOUR, 5 * HOUR, DAY, 3 * DAY, 7 * DAY), {
    minLength: 12,
    maxLength: 12,
  }),
});

it('says `now` exactly when check allows the most that it names, and keeps its word about `later`', () => {
  const seen = new Set();
  const agrees = ({ days, repeats, amounts, policy, confidence, waits }) => {
    const wallet = new TestWallet().withPolicy({ defaults: policy });
    for (const amount of amounts) {
      wallet.wait(days * DAY);
      for (let repeat = 0; repeat < repeats; repeat++) wallet.did(pay(amount));
    }
    const sealed = {
      seq: 0,
      predictor: { name: 'test', version: '1' },
      prediction: predicting(ACTION, confidence),
    };
    const precedents = [{ ...pay(100n), proceedsOf: null }];
    for (const [turn, waitMs] of waits.entries()) {
      const { state, now } = wallet.wait(waitMs);
      const [record] = licensedRecords(state, now);
      const permission = permissionByLicence(state, { record, precedents, sealed }, now);
      const [{ amount }] = permission.most;
      seen.add(permission.state);
      expect(wallet.check(pay(amount + 1n), { confidence }).verdict).toBe('ask');
      const waitsForIt = permission.state === 'later' && turn % 3 === 0;
      if (waitsForIt) wallet.wait(permission.opensAt - now);
      const { verdict } = wallet.agentTries(pay(amount), { confidence });
      expect(verdict).toBe(permission.state === 'now' || waitsForIt ? 'allow' : 'ask');
    }
  };
  fc.assert(fc.property(owners, agrees), { numRuns: 60 });
  expect(seen).toEqual(new Set(['now', 'later', 'held']));
});
