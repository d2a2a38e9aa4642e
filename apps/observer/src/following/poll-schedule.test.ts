import { HOUR } from '@shadowright/core';
import { describe, expect, it } from 'vitest';
import { readObserverSettings } from '../settings.ts';
import { PollSchedule } from './poll-schedule.ts';

const IDLE_MS = 30_000;

/** A line of wallets that were all polled just now, behind a stream that has long been running. */
function streamed(count: number) {
  const time = { now: 0 };
  const schedule = new PollSchedule({
    budget: { affordableAt: () => 0, idleDelayMs: () => IDLE_MS },
    clock: { now: () => time.now },
    settings: readObserverSettings({}),
    wallets: () => count,
    onChange() {},
  });
  schedule.startStreaming();
  time.now = HOUR;
  const wallets = Array.from({ length: count }, (_, index) => ({
    wallet: `${index}`,
    after: 0,
    allowances: [],
  }));
  for (const wallet of wallets) schedule.add(wallet, time.now);
  return { time, schedule, wallets, waitMs: () => schedule.dueAt() - time.now };
}

function listing(head: number, ...checkpoints: number[]) {
  return {
    head: { checkpoint: head },
    after: 0,
    transactions: checkpoints.map((checkpoint) => ({ checkpoint })),
  };
}

describe('behind a stream', () => {
  it('checks each wallet every five minutes to six hours', () => {
    expect([20, 1000, 100_000].map((count) => streamed(count).waitMs() / 60_000)).toEqual([5, 50, 360]);
  });

  it('shares each request between the prompted and the overdue, however many there are of both', () => {
    const { time, schedule, wallets } = streamed(200);
    time.now += HOUR;
    for (const wallet of wallets.slice(100)) schedule.prompt(wallet, 1);
    expect(schedule.take(20)).toEqual([...wallets.slice(100, 110), ...wallets.slice(0, 10)]);
  });

  it('counts an allowance as a listing', () => {
    const { schedule, wallets } = streamed(30);
    for (const wallet of wallets) wallet.allowances = ['one', 'two'];
    expect(schedule.take(20)).toHaveLength(6);
  });

  it('gives up after three polls on a transaction that the gateway should have and has not', () => {
    const { time, schedule, wallets, waitMs } = streamed(1);
    schedule.prompt(wallets[0], 10);
    let polls = 0;
    for (; waitMs() < IDLE_MS; polls++) {
      time.now = schedule.dueAt();
      const [wallet] = schedule.take(20);
      schedule.prompts.settle(wallet, listing(10), time.now);
      schedule.add(wallet, time.now);
    }
    expect(polls).toBe(3);
  });

  it('learns how far the gateway trails, and then polls once', () => {
    const { time, schedule, wallets, waitMs } = streamed(2);
    schedule.prompt(wallets[0], 10);
    schedule.take(1);
    schedule.prompts.settle(wallets[0], listing(6), time.now);
    schedule.prompt(wallets[1], 11);
    expect(waitMs()).toBe(1000);
  });

  it('tries a failing wallet as often as polling would, however long it fails', () => {
    const { time, schedule, wallets, waitMs } = streamed(1);
    schedule.burst(wallets[0]);
    time.now += HOUR;
    schedule.add(schedule.take(20)[0], time.now);
    expect(waitMs()).toBe(IDLE_MS);
  });

  it('polls a wallet that was busy during a gap as soon as it is back in line', () => {
    const { time, schedule, wallets, waitMs } = streamed(2);
    const [polledAt, [busy]] = [time.now, schedule.take(1)];
    schedule.startStreaming();
    time.now = schedule.dueAt();
    schedule.add(schedule.take(1)[0], time.now);
    schedule.add(busy, polledAt);
    expect([waitMs(), schedule.take(1)]).toEqual([0, [wallets[0]]]);
  });
});
