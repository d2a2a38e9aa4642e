import { DAY } from '@shadowright/core';
import { SimulatedClock } from '@shadowright/shared/testing';
import { expect, it } from 'vitest';
import { diagnoseChain } from '../main.ts';
import { readObserverSettings } from '../settings.ts';
import { Stage } from '../testing.ts';
import { Budget } from './budget.ts';
import { reconciled } from './reconcile.ts';
import { asOf, NOTHING_SPENT, withSpent } from './spending.ts';

const JANUARY = Date.UTC(2027, 0, 1);

/** Polls as fast as the budget lets it for a month, and gives what Tatum counted and the price that was learnt. */
async function month({ truePrice = 2, outsideOnDayThree = 0 }) {
  let [now, stored, tatum] = [JANUARY, NOTHING_SPENT, 0];
  const meter = {
    get spending() {
      return asOf(stored, now, 1);
    },
    spend: async (purpose: string, credits: number) => {
      stored = withSpent(meter.spending, purpose, credits);
    },
  };
  const settings = readObserverSettings({ TATUM_MONTHLY_CREDITS: '20000' });
  const budget = new Budget({ meter, settings, price: 2, clock: { now: () => now }, wallets: () => 1 });
  const prices = new Set<number>();
  let lastPolledOn = 0;
  for (let day = 0; day < 31; day++) {
    now = JANUARY + day * DAY;
    if (day === 3) tatum += outsideOnDayThree;
    stored = reconciled(meter.spending, tatum, budget.price);
    prices.add(budget.price);
    for (; ; lastPolledOn = day) {
      now = Math.max(now, budget.affordableAt('idle'));
      if (now >= JANUARY + (day + 1) * DAY || budget.problem) break;
      await budget.charge({ purpose: 'poll' });
      tatum += truePrice;
    }
  }
  return { tatum, lastPolledOn, prices: [...prices] };
}

it('learns a price that is five times the setting, and still polls to the end of the month', async () => {
  const { tatum, lastPolledOn, prices } = await month({ truePrice: 10 });
  expect([prices, lastPolledOn]).toEqual([[2, 10], 30]);
  expect(tatum).toBeLessThanOrEqual(20_000);
});

it('slows down for what was spent outside it, and does not take that for a price', async () => {
  const { tatum, lastPolledOn, prices } = await month({ outsideOnDayThree: 15_000 });
  expect([prices, lastPolledOn]).toEqual([[2], 30]);
  expect(tatum).toBeLessThanOrEqual(20_000);
});

it('adds what a command spent to the count a day later, in any time zone', async () => {
  const clock = new SimulatedClock({ start: JANUARY });
  const stage = await Stage.open({ clock });
  await stage.startObserver();
  await expect.poll(() => stage.credits()).toMatchObject({ used: 2 });
  const { TZ } = process.env;
  process.env.TZ = 'Pacific/Auckland';
  try {
    await diagnoseChain(stage.gateway.env);
    clock.advance(DAY);
    await expect.poll(() => stage.credits()).toMatchObject({ used: 6, usedByPurpose: { uncounted: 3 } });
  } finally {
    if (TZ === undefined) delete process.env.TZ;
    else process.env.TZ = TZ;
  }
});
