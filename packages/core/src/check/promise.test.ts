import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY, HOUR } from '../primitives.ts';
import { roundOpensBeforeMs } from '../sitting.ts';
import { anAction, anActivity } from '../testing.ts';
import { gist, TestWallet } from './testing.ts';

const MINUTE = 60_000;
const YEAR = 365 * DAY;
const JITTER = HOUR;
const PAST = 14;
const pay = (amount) => anActivity(anAction('transfer'), BigInt(amount));

const owners = fc.record({
  period: fc.constantFrom(2, 3, 3.5, 4, 7, 10, 14, 28).map((days) => days * DAY),
  repeats: fc.integer({ min: 1, max: 3 }),
  amounts: fc.oneof(
    fc.constant([1000]),
    fc.array(fc.integer({ min: 500, max: 1500 }), { minLength: 5, maxLength: 10 }),
  ),
  outlierAt: fc.option(fc.nat(PAST - 1)),
  jitters: fc.array(fc.integer({ min: -JITTER, max: JITTER }), { minLength: PAST, maxLength: PAST }),
});

/** The clock is left where the owner's last round was due. */
function lived({ period, repeats, amounts, outlierAt, jitters }) {
  const wallet = new TestWallet().withPolicy({ defaults: { lapseDays: 3650 } });
  const start = wallet.now + DAY;
  jitters.forEach((jitter, round) => {
    wallet.now = start + round * period + jitter;
    for (let repeat = 0; repeat < repeats; repeat++)
      wallet.did(pay(round === outlierAt ? 1e6 : amounts[round % amounts.length]));
  });
  wallet.now = start + (PAST - 1) * period;
  return wallet.wait(JITTER);
}

const visits = fc.array(
  fc.record({
    /** In periods. Small ones are a loop. */
    after: fc.oneof(
      fc.constant(0),
      fc.double({ min: 0, max: 0.3, noNaN: true }),
      fc.double({ min: 0.8, max: 3, noNaN: true }),
    ),
    amount: fc.oneof(fc.constant(1000), fc.integer({ min: 1, max: 2000 }), fc.constant(1e6)),
    /** Whether it submits what it is granted, or keeps it for a later visit. */
    hoards: fc.integer({ min: 0, max: 4 }).map((one) => one === 0),
  }),
  { minLength: 50, maxLength: 50 },
);

it("gives no agent more acts or money in a year than the owner's rhythm", () => {
  let allowed = 0;
  fc.assert(
    fc.property(owners, visits, (owner, visits) => {
      const { period, repeats, amounts } = owner;
      const wallet = lived(owner);
      const start = wallet.now - JITTER;
      const most = Math.max(...amounts) * (amounts.length > 1 ? 1.15 : 1);
      let hoard = [];
      const got = [];
      for (let visit = 0; wallet.now < start + YEAR && visit < 1000; visit++) {
        const { after, amount, hoards } = visits[visit % visits.length];
        const { grant } = wallet.wait(3 * MINUTE + Math.round(after * period)).check(pay(amount));
        if (grant) hoard.push({ digest: grant.digest, amount });
        if (grant) got.push(amount);
        if (!hoards)
          for (const { digest, amount } of hoard) wallet.did(pay(amount), { digest, byAgent: true });
        if (!hoards) hoard = [];

        // The period is learned from rounds that came up to an hour early or late, so it can be a little off.
        const elapsed =
          (wallet.now - start + roundOpensBeforeMs(period) + JITTER) *
          (1 + (2 * JITTER) / (PAST - 1) / period);
        expect(got.length).toBeLessThanOrEqual(repeats * Math.floor(elapsed / period));
        expect(Math.max(0, ...got)).toBeLessThanOrEqual(most);
        expect(hoard.length).toBeLessThanOrEqual(1);
      }
      allowed += got.length;
    }),
    { numRuns: 40 },
  );
  expect(allowed).toBeGreaterThan(200);
});

it('gives a punctual agent every round of a year', () => {
  fc.assert(
    fc.property(owners, (owner) => {
      const wallet = lived(owner).wait(-JITTER);
      const usual = owner.amounts.toSorted((a, b) => a - b)[owner.amounts.length >> 1];
      for (let round = 0; round < YEAR / owner.period; round++) {
        wallet.wait(owner.period);
        for (let repeat = 0; repeat < owner.repeats; repeat++)
          expect(gist(wallet.agentTries(pay(usual)))).toBe('allow');
      }
    }),
    { numRuns: 25 },
  );
});
