import { DAY, HOUR } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readObserverSettings } from '../settings.ts';
import { OverBudgetError } from '../source/errors.ts';
import { PURPOSES, type Purpose } from '../source/purposes.ts';
import { Budget } from './budget.ts';
import { billingMonth } from './calendar.ts';
import { asOf, NOTHING_SPENT, total, withSpent } from './spending.ts';

const JANUARY = Date.UTC(2027, 0, 1);

function budgetOf(env = {}, price = 2, wallets = 1) {
  const settings = readObserverSettings(env);
  let stored = NOTHING_SPENT;
  const time = { now: JANUARY };
  const meter = {
    get spending() {
      return asOf(stored, time.now, settings.TATUM_RENEWAL_DAY);
    },
    async spend(purpose: string, credits: number) {
      stored = withSpent(meter.spending, purpose, credits);
    },
  };
  const budget = new Budget({
    meter,
    settings,
    price,
    clock: { now: () => time.now },
    wallets: () => wallets,
  });
  const spend = (purpose: Purpose, wallet?: string, caller?: string) =>
    budget.charge({ purpose, wallet, caller }).then(
      () => true,
      (error) => (error instanceof OverBudgetError ? false : Promise.reject(error)),
    );
  return { budget, meter, time, spend };
}

describe('the budget', () => {
  it('buys a delay that grows with each twenty wallets', () => {
    const { budget } = budgetOf();
    const seconds = [1, 20, 21, 100].map((wallets) => Math.round(budget.idleDelayMs(wallets) / 1000));
    expect(seconds).toEqual([130, 130, 260, 649]);
  });

  it('is held only by the settings and the rate limit where nothing is charged', () => {
    const { budget } = budgetOf({}, 0);
    expect([budget.idleDelayMs(1), budget.idleDelayMs(6000)]).toEqual([30_000, 200_000]);
  });

  it('keeps polling to the end of the month, however much each poll finds to read', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 0, max: 10 }), async (readsPerPoll) => {
        const { budget, meter, time, spend } = budgetOf({ TATUM_MONTHLY_CREDITS: '4000' });
        while (time.now < JANUARY + 30.5 * DAY) {
          expect(await spend('poll')).toBe(true);
          for (let read = 0; read < readsPerPoll; read++) await spend('read');
          time.now = Math.max(time.now + 1000, budget.affordableAt('idle'));
        }
        expect(total(meter.spending.month)).toBeLessThanOrEqual(2200);
      }),
      { numRuns: 8 },
    );
  });

  it('keeps a reserve for checks and dry runs on every day, whatever else is asked for', async () => {
    const others = Object.keys(PURPOSES).filter(
      (purpose) => purpose !== 'check' && purpose !== 'dry-run',
    ) as Purpose[];
    const { meter, time, spend } = budgetOf({ TATUM_MONTHLY_CREDITS: '31000' });
    for (let day = 0; day < 31; day++) {
      time.now = JANUARY + day * DAY + HOUR;
      for (const purpose of others) while (await spend(purpose));
      for (const purpose of ['check', 'dry-run'] as const) while (await spend(purpose, 'owner'));
      expect(meter.spending.day.check).toBeGreaterThanOrEqual(72);
      expect(meter.spending.day['dry-run']).toBeGreaterThanOrEqual(72);
    }
    expect(total(meter.spending.month)).toBeLessThanOrEqual(31_000);
  });

  it("renews a wallet's limit the next day", async () => {
    const { meter, time, spend } = budgetOf();
    while (await spend('dry-run', 'looping'));
    expect(meter.spending.day).toEqual({ 'dry-run': 240 });
    time.now += DAY;
    expect(await spend('dry-run', 'looping')).toBe(true);
  });

  it.each([3, 100, 500])(
    'keeps a check for the last of %i wallets, though the others loop all month',
    async (wallets) => {
      const { meter, time, spend } = budgetOf({}, 2, wallets);
      for (let day = 0; day < 31; day += wallets > 3 ? 6 : 1) {
        time.now = JANUARY + day * DAY + HOUR;
        for (let other = 1; other < wallets; other++) while (await spend('check', `wallet ${other}`));
      }
      expect([await spend('check', 'quiet', 'agent'), await spend('check', 'quiet', 'agent')]).toEqual([
        true,
        true,
      ]);
      expect(meter.spending.month.check).toBeLessThanOrEqual(10_000);
    },
  );

  it("leaves a wallet's real agent its checks, after another agent and false sign-ins have looped", async () => {
    const { spend } = budgetOf();
    while (await spend('sign-in', 'wallet', 'sign-in'));
    while (await spend('check', 'wallet', 'looping'));
    let requests = 0;
    while (await spend('check', 'wallet', 'real')) requests += 1;
    expect(requests).toBeGreaterThanOrEqual(16);
  });

  it('renews the day again after a clock that ran a year ahead is set right', async () => {
    const { meter, time, spend } = budgetOf();
    time.now += 365 * DAY;
    while (await spend('dry-run', 'looping'));
    time.now = JANUARY;
    expect(meter.spending.day).toEqual({ 'dry-run': 240 });
    expect(await spend('dry-run', 'looping')).toBe(false);
    time.now += DAY;
    expect(await spend('dry-run', 'looping')).toBe(true);
  });

  it('says so when not even a poll can be paid for, until the month renews', async () => {
    const { budget, meter, time } = budgetOf({ TATUM_RENEWAL_DAY: '15' });
    await meter.spend('backfill', 100_000);
    expect(budget.problem?.message).toContain('spent until 2027-01-15');
    time.now = Date.UTC(2027, 0, 15);
    expect(budget.problem).toBeUndefined();
  });
});

it('puts every moment in exactly one billing month', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1e12, max: 3e12 }), fc.integer({ min: 1, max: 28 }), (now, day) => {
      const { from, renewsAt } = billingMonth(now, day);
      expect(from <= now && now < renewsAt).toBe(true);
      expect(new Date(from).getUTCDate()).toBe(day);
      expect(billingMonth(renewsAt, day).from).toBe(renewsAt);
    }),
  );
});
