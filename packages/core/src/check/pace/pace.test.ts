import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY, HOUR } from '../../primitives.ts';
import { anAction, anActivity } from '../../testing.ts';
import { gist, TestWallet } from '../testing.ts';
import { periodFrom } from './learned-schedule.ts';

const MINUTE = 60_000;
const WEEK = 7 * DAY;
const PAY = anActivity(anAction('transfer'), 5n);

/** The clock is left at the start of the owner's last round. */
function owner({ period = WEEK, repeats = 1, rounds = 12 } = {}) {
  const wallet = new TestWallet().withPolicy({ defaults: { lapseDays: 3650 } });
  for (let round = 0; round < rounds; round++) {
    wallet.wait(period);
    for (let repeat = 0; repeat < repeats; repeat++) wallet.did(PAY);
  }
  return wallet;
}

/** When an agent that asks every `everyMs` is allowed, counted from now. */
function allowedTimes(wallet, everyMs, forMs) {
  const start = wallet.now;
  const times = [];
  while (wallet.wait(everyMs).now <= start + forMs)
    if (wallet.agentTries(PAY).grant) times.push(wallet.now - start);
  return times;
}

describe('a round', () => {
  it.each([
    [8 * HOUR, 2 * HOUR],
    [DAY, 6 * HOUR],
    [WEEK, WEEK / 10],
    [60 * DAY, 2 * DAY],
  ])('of a %i ms rhythm opens %i ms before it is due, and the refusal says when', (period, lead) => {
    const wallet = owner({ period }).wait(period - lead - 1);
    expect(wallet.check(PAY)).toMatchObject({ reasons: [{ code: 'not-due' }], retryAt: wallet.now + 1 });
    expect(gist(wallet.wait(1).check(PAY))).toBe('allow');
  });

  it("has as many repeats as the owner's, however the agent spaces them", () => {
    for (const everyMs of [2 * MINUTE, 30 * MINUTE, 4 * HOUR]) {
      expect(
        allowedTimes(owner({ repeats: 2 }).wait(WEEK), everyMs, 200 * everyMs).filter((at) => at < 6 * DAY),
      ).toHaveLength(2);
    }
  });

  it('can be finished for the owner during their sitting, and not after it', () => {
    const begun = () => owner({ repeats: 2 }).wait(WEEK).did(PAY);
    expect(allowedTimes(begun(), HOUR, DAY)).toEqual([HOUR]);
    expect(allowedTimes(begun(), 4 * HOUR, DAY)).toEqual([]);
  });

  it('that the agent began is not done afresh when the owner joins in', () => {
    const wallet = owner({ repeats: 2 }).wait(WEEK - HOUR);
    wallet.agentTries(PAY);
    expect(allowedTimes(wallet.wait(HOUR).did(PAY), HOUR, DAY)).toEqual([]);
  });

  it('that was missed is not made up', () => {
    expect(allowedTimes(owner().wait(4 * WEEK), HOUR, 6 * DAY)).toEqual([HOUR]);
    expect(allowedTimes(owner().wait(4.8 * WEEK), HOUR, 6 * DAY)).toHaveLength(1);
  });

  it('needs a rhythm, which a single sitting does not give', () => {
    expect(owner({ rounds: 1, repeats: 12 }).wait(WEEK).check(PAY).reasons).toEqual([
      { code: 'not-due', message: expect.stringMatching(/rhythm/) },
    ]);
  });
});

describe('the schedule', () => {
  it('is not moved by an agent that is always as early as it can be', () => {
    const days = allowedTimes(owner({ period: 28 * DAY }), DAY, 364 * DAY).map((at) => at / DAY);
    expect(days).toEqual(Array.from({ length: 13 }, (_, round) => 26 + 28 * round));
  });

  it('is not moved by an agent that is late', () => {
    const wallet = owner().wait(WEEK + 4 * DAY);
    expect([gist(wallet.agentTries(PAY)), gist(wallet.wait(3 * DAY).agentTries(PAY))]).toEqual([
      'allow',
      'allow',
    ]);
  });

  it.each([1, 31])('keeps a monthly payment on day %i', (day) => {
    const dayIn = (month) => Math.min(Date.UTC(2027, month, day, 9), Date.UTC(2027, month + 1, 0, 9));
    const wallet = new TestWallet().withPolicy({ defaults: { lapseDays: 3650 } });
    for (let month = 0; month <= 13; month++) wallet.wait(dayIn(month) - wallet.now).did(PAY);
    const start = wallet.now;
    expect(allowedTimes(wallet, DAY, 366 * DAY).map((at) => start + at + 2 * DAY)).toEqual(
      Array.from({ length: 12 }, (_, month) => dayIn(14 + month)),
    );
  });

  it('is not thrown by a holiday, and counts weekends and a slowing down', () => {
    const days = (gaps) => periodFrom(gaps.map((gap) => gap * DAY)) / DAY;
    expect(days([4, 4, 60, 4])).toBe(4);
    expect(days([7, 7, 7, 2, 5, 7, 7])).toBe(7);
    expect(days([1, 1, 1, 1, 3, 1, 1, 1, 1, 3, 1, 1, 1, 1, 3])).toBeCloseTo(1.4);
    expect(days([...Array(14).fill(7), 30, 31])).toBe(30);
    expect(days([7, 7, 7, 28, ...Array(8).fill(7), 21, 7, 7, 7])).toBe(7);
    expect(days([...Array(7).fill(1), 23, ...Array(6).fill(1), 23, 1])).toBe(3.75);
  });

  it('finds the whole days behind any jitter of up to two hours', () => {
    const jitters = fc.array(fc.integer({ min: -2 * HOUR, max: 2 * HOUR }), { minLength: 17, maxLength: 17 });
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 28 }), jitters, (days, jitter) => {
        const gaps = jitter.slice(1).map((late, index) => days * DAY + late - jitter[index]);
        expect(Math.abs(periodFrom(gaps) - days * DAY)).toBeLessThanOrEqual(HOUR / 4);
      }),
    );
  });
});
