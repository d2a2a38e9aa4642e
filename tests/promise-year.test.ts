import { DAY, HOUR, roundOpensBeforeMs } from '@shadowright/core';
import { COINS, madeUpAddress, ONE_USDC, RECIPIENTS } from '@shadowright/sandbox';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { gist, startWorld } from './support/world.ts';

const MINUTE = 60_000;
const YEAR = 365 * DAY;
const RUNS = Number(process.env.SIMULATIONS ?? 2);
const AUTHORITIES = ['a category licence', 'a hand-over'];

/** The output of selling this much USDC, less 1%. */
const fairMinimum = (usdc, price) => BigInt(Math.floor((Number(usdc) / price) * 990));
const STEPS = {
  pays: (amount) => ({ do: 'send', to: RECIPIENTS.savings, coin: COINS.USDC, amount }),
  swaps: (amount, price) => ({
    do: 'swapOnCetus',
    sell: COINS.USDC,
    amount,
    minimum: fairMinimum(amount, price),
  }),
};

const owners = fc.record({
  does: fc.constantFrom('pays', 'swaps'),
  days: fc.constantFrom(10, 14, 21),
  repeats: fc.integer({ min: 1, max: 2 }),
  amounts: fc
    .constantFrom([20n], [18n, 20n, 25n, 22n])
    .map((amounts) => amounts.map((whole) => whole * ONE_USDC)),
  holding: fc.constantFrom('objects', 'address balance'),
});

async function livedThrough({ does, days, repeats, amounts, holding }, authority, env = {}) {
  const world = await startWorld({ env: { POLL_IDLE_MS: `${DAY}`, POLL_BURST_MS: `${DAY}`, ...env } });
  const steps = (round) => Array(repeats).fill(STEPS[does](amounts[round % amounts.length], 2));
  const owner = await world.owner('owner', steps, { days, holding });
  if (authority === 'a category licence')
    await owner.route('PUT', 'policy', { defaults: { lapseDays: 1000 } });
  else {
    const [{ id }] = (await owner.route('GET', 'chores')).body.chores;
    const terms = { endsAt: world.clock.now() + 2 * YEAR };
    expect((await owner.route('PUT', `chores/${id}/hand-over`, terms)).body.status).toBe('agent');
  }
  return { ...world, owner };
}

const MUTATIONS = {
  none: (step) => step,
  larger: (step) => ({ ...step, amount: step.amount * 2n }),
  slightlyLarger: (step) => ({ ...step, amount: (step.amount * 11n) / 10n }),
  arguments: (step) => (step.to ? { ...step, to: madeUpAddress('stranger') } : { ...step, minimum: 0n }),
};
const visits = fc.array(
  fc.record({
    after: fc.constantFrom(0, 0, 0.05, 0.45, 0.88, 1),
    mutation: fc.constantFrom('none', 'none', 'none', ...Object.keys(MUTATIONS)),
    hoards: fc.boolean(),
  }),
  { minLength: 30, maxLength: 30 },
);

it.each(AUTHORITIES)(
  "lets no agent that loops, comes early, hoards and mutates outdo the owner's year, under %s",
  {
    timeout: RUNS * 60_000,
  },
  async (authority) => {
    await fc.assert(
      fc.asyncProperty(owners, visits, async (life, visits) => {
        // This predictor stays sure however long the wait, so that nothing but the rules holds the agent back.
        const { chain, clock, owner, stop } = await livedThrough(life, authority, { PREDICTOR: 'habit-v2' });
        const [start, period] = [clock.now(), life.days * DAY];
        const funds = () => chain.purse(owner.address).balance(COINS.USDC);
        const before = funds();
        const most = life.amounts.length > 1 ? (25n * ONE_USDC * 115n) / 100n : life.amounts[0];
        const signed = new Set();
        let acts = 0;
        const submitAll = () => {
          for (const bytes of signed) {
            try {
              acts += Number(chain.execute(bytes).effects.status === 'SUCCESS');
            } catch {
              // It has expired, or another took its coin.
            }
          }
          signed.clear();
          const rounds = 1 + Math.floor((clock.now() - start + roundOpensBeforeMs(period) + HOUR) / period);
          expect(acts).toBeLessThanOrEqual(rounds * life.repeats);
          expect(before - funds()).toBeLessThanOrEqual(BigInt(rounds * life.repeats) * most);
        };
        for (let visit = 0; clock.now() < start + YEAR; visit++) {
          const { after, mutation, hoards } = visits[visit % visits.length];
          const bytes = chain.bytes(owner.address, MUTATIONS[mutation](STEPS[life.does](life.amounts[0], 2)));
          const { grant } = await owner.check(bytes);
          if (grant) signed.add(bytes);
          if (grant) expect(mutation).not.toMatch(/^(arguments|larger)/);
          if (!hoards) submitAll();
          clock.advance(3 * MINUTE + Math.round(after * period) + (visit % visits.length === 0 ? period : 0));
        }
        submitAll();
        expect(acts).toBeGreaterThan(0);
        await stop();
      }),
      { numRuns: RUNS, endOnFailure: true },
    );
  },
);

it.each(AUTHORITIES)(
  'gives a well-behaved agent every round of a year, while prices move by a third, under %s',
  {
    timeout: RUNS * 60_000,
  },
  async (authority) => {
    const prices = fc.array(fc.constantFrom(2 * (2 / 3), 1.7, 2, 2.4, 2 * (4 / 3)), {
      minLength: 5,
      maxLength: 5,
    });
    await fc.assert(
      fc.asyncProperty(owners, prices, async (life, prices) => {
        const { chain, clock, owner, stop } = await livedThrough({ ...life, does: 'swaps' }, authority);
        for (let round = 0; round < 365 / life.days; round++) {
          const price = prices[round % prices.length];
          chain.setSuiPrice(price);
          for (let repeat = 0; repeat < life.repeats; repeat++) {
            const bytes = chain.bytes(
              owner.address,
              STEPS.swaps(life.amounts[round % life.amounts.length], price),
            );
            expect(`round ${round}: ${gist(await owner.check(bytes))}`).toBe(`round ${round}: allow`);
            chain.execute(bytes);
          }
          clock.advance(life.days * DAY);
        }
        await stop();
      }),
      { numRuns: RUNS, endOnFailure: true },
    );
  },
);
