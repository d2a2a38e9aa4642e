import { describe, expect, it } from 'vitest';
import { gist } from '../../check/testing.ts';
import { DAY, HOUR } from '../../primitives.ts';
import { anAction, anActivity } from '../../testing.ts';
import { describeSchedule } from '../calendar/describe.ts';
import { ChoreWallet } from '../testing.ts';

const pay = (amount) => anActivity(anAction('transfer', 'landlord'), BigInt(amount));
const claim = (amount) => anActivity(anAction('claim'), BigInt(amount));
const tries = (wallet, ...steps) => steps.map((step) => gist(wallet.agentTries(step))).join(', ');

describe('before a hand-over', () => {
  it.each([
    ['rent', () => 600],
    ['bill', (week) => 400 + ((week * 370) % 800)],
  ])('finds a weekly %s among small sums to the same recipient', (_, amountIn) => {
    const wallet = new ChoreWallet();
    for (let week = 0; week < 20; week++) {
      wallet.byHand(pay(amountIn(week))).wait(4 * DAY);
      if (week > 4 && week % 2) wallet.byHand(pay(10 + week));
      wallet.wait(3 * DAY);
    }
    expect(wallet.chore.standing.calls).toEqual(Array(10).fill(true));
    expect(tries(wallet.handOver(), pay(20), pay(600))).toBe('ask outside-terms, allow');
  });

  it.each([
    ['trebles on its day', 0, 1800],
    ['comes late', 2, 600],
  ])('takes a rent that %s for the round', (_, daysLate, amount) => {
    const wallet = ChoreWallet.after(12, 7, () => [pay(600)]).wait(daysLate * DAY);
    expect(tries(wallet.byHand(pay(amount)).handOver(), pay(600))).toBe('ask not-due');
  });

  it('holds no weekend against someone who always rests then, but a Monday off', () => {
    const wallet = new ChoreWallet();
    for (let day = 0; day < 40; day++) {
      if (day % 7 < 5) wallet.byHand(pay(5));
      wallet.wait(DAY);
    }
    expect(wallet.wait(2 * DAY).chore.standing.calls).toEqual(Array(10).fill(true));
    expect(describeSchedule(wallet.proposed()).split(/,| and /)).toHaveLength(5);
    expect(wallet.wait(DAY).chore.standing.state).toBe('shadowing');
  });
});

describe('after a hand-over', () => {
  const rewards = () => ChoreWallet.after(12, 7, (n) => [claim(100 + n), pay(100 + n)]).handOver();

  it('takes a trifle to the landlord on rent day for nothing', () => {
    const wallet = ChoreWallet.after(12, 7, () => [pay(600)]).handOver();
    expect(tries(wallet.byHand(pay(20)), pay(600))).toBe('allow');
    expect(wallet.wait(HOUR).byHand(pay(20)).chore.standing.state).toBe('licensed');
  });

  it('takes a payment for no step where nothing was claimed to pass on', () => {
    const wallet = rewards()
      .byHand(pay(105))
      .wait(4 * HOUR);
    expect(tries(wallet, claim(90), pay(90))).toBe('allow, allow');
  });

  it.each([90, 70])('lets the owner pass on %i, days after the agent stopped halfway', (amount) => {
    const wallet = rewards();
    tries(wallet, claim(90));
    expect(tries(wallet.wait(2 * DAY).byHand(pay(amount)), pay(90))).toMatch(/^ask not-due/);
  });
});
