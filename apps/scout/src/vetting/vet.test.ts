import { readFileSync } from 'node:fs';
import { CATEGORIES, DAY, HOUR } from '@shadowright/core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { noRealData, realData } from '../../../../tests/support/data.ts';
import { vet } from './vet.ts';

const MINUTE = 60_000;
const START = Date.UTC(2026, 5, 1);

const act = (category, target = category) => ({
  category,
  verb: category,
  target,
  coin: null,
  intoCoin: null,
});
const ROUTINE = [act('claim'), act('swap'), act('stake')];
/** Looks random, from 0 to 1. */
const scatter = (index) => Math.abs(Math.sin(index * 12.9898) * 43_758.5453) % 1;
const anything = (index) => act(CATEGORIES[Math.floor(scatter(index + 0.5) * 7)]);
const history = (count, timeOf, actionOf = anything) =>
  Array.from({ length: count }, (_, index) => ({
    at: Math.round(START + timeOf(index)),
    action: actionOf(index),
  }));

/** `size` transactions at a sitting, one sitting every `days`, somewhere between 8:00 and 20:00. */
const sittings = (size, days) => (index) => {
  const sitting = Math.floor(index / size);
  const waited = Array.from(
    { length: index % size },
    (_, step) => (0.5 + 3 * scatter(index - (index % size) + step + 0.1)) * MINUTE,
  );
  return sitting * days * DAY + (8 + 10 * scatter(sitting)) * HOUR + waited.reduce((a, b) => a + b, 0);
};
const routine = (index) => ROUTINE[index % 3];

describe('a bot is rejected with the evidence', () => {
  it.each([
    [
      'thousands a day',
      history(300, (i) => (i + scatter(i)) * 30_000),
      /300 transactions in 2 hours, a pace of 2,8\d\d a day/,
    ],
    [
      'bursts',
      history(200, (i) => Math.floor(i / 20) * 3 * DAY + (i % 20) * 400),
      /95% of 200 transactions came within 2 seconds/,
    ],
    [
      'one package',
      history(1001, sittings(10, 1), (i) => act('other', i % 58 ? 'game' : 'shop')),
      /one package: 983 of 1000 decisions went to game/,
    ],
    ['a loop', history(282, sittings(12, 1), routine), /claim, swap, stake, 94 times over/],
    ['a timer', history(60, (i) => i * 8 * HOUR + scatter(i) * MINUTE), /timer: 59 of 59 waits were 8 hours/],
    [
      'a daily timer of three steps',
      history(90, (i) => Math.floor(i / 3) * DAY + (i % 3) * 9000, routine),
      /timer: 29 of 29 waits were 24 hours/,
    ],
    ['no break', history(50, (i) => (i + scatter(i)) * HOUR), /went 2 days without a break of 4 hours/],
    [
      'no night',
      history(400, (i) => (i + scatter(i)) * 17 * HOUR),
      /quietest 6 hours of its day still hold 2\d%/,
    ],
    [
      'payouts',
      history(300, sittings(10, 1), (i) => act('transfer', `to${i}`)),
      /300 different addresses in 29 days/,
    ],
  ])('%s', (_, steps, evidence) => {
    expect(vet(steps)).toMatchObject({
      verdict: 'bot',
      score: 0,
      reasons: expect.arrayContaining([expect.stringMatching(evidence)]),
    });
  });

  it('a loop that something else interrupts now and then', () => {
    const steps = history(200, sittings(12, 1), (i) => (i % 40 === 39 ? act('transfer') : routine(i)));
    expect(vet(steps).reasons).toEqual([expect.stringContaining('A scripted loop')]);
  });

  it('a wallet that passed from a person to a script', () => {
    const before = history(2000, sittings(3, 1));
    expect(vet(before).verdict).toBe('human');
    expect(vet([...before, ...history(1000, (i) => 700 * DAY + i * HOUR)]).verdict).toBe('bot');
  });
});

describe('a person is not a bot', () => {
  it.each([1, 2, 3, 7])('with the same routine every %i days', (days) => {
    expect(vet(history(282, sittings(3, days), routine)).verdict).toBe('human');
  });

  it('who acts each morning, within an hour or so', () => {
    const mornings = (i) =>
      Math.floor(i / 3) * DAY + (8 + scatter(Math.floor(i / 3))) * HOUR + (i % 3) * 40_000;
    expect(vet(history(150, mornings, routine)).verdict).toBe('human');
  });

  it('who signs fifty transactions in one eager hour', () => {
    expect(vet(history(50, (i) => (i + scatter(i)) * MINUTE)).verdict).toBe('unsure');
  });

  it('whose only habit is to stake each week, though that cannot be told from a script', () => {
    expect(vet(history(60, sittings(1, 7), () => act('stake')))).toMatchObject({
      verdict: 'unsure',
      reasons: [expect.stringContaining('Too narrow')],
    });
  });
});

describe('ranking', () => {
  const worth = (steps) => vet(steps).score;
  const steady = history(120, sittings(3, 3), routine);

  it('prefers more categories', () => {
    expect(worth(steady)).toBeGreaterThan(worth(history(120, sittings(3, 3), (i) => ROUTINE[i % 2])));
  });

  it('prefers more weeks', () => {
    expect(worth(steady)).toBeGreaterThan(worth(steady.slice(0, 30)));
  });

  it('prefers habits that change', () => {
    const moved = steady.map((step, i) =>
      i < 60 ? step : { ...step, action: act(step.action.category, 'elsewhere') },
    );
    expect(worth(moved)).toBeGreaterThan(worth(steady));
  });
});

describe('any history', () => {
  const step = fc.record({
    at: fc.integer({ min: START, max: START + 200 * DAY }),
    action: fc
      .tuple(fc.constantFrom(...CATEGORIES), fc.constantFrom('a', 'b', 'c'))
      .map(([category, target]) => act(category, target)),
  });
  const histories = (maxLength) => fc.uniqueArray(step, { maxLength, size: 'max', selector: ({ at }) => at });

  it('gets a reason and a score from 0 to 1, in whatever order it is given', async () => {
    await fc.assert(
      fc.property(histories(150), (steps) => {
        const vetting = vet(steps);
        expect(vetting.reasons.join()).toMatch(/^(?!.*(NaN|undefined|Infinity)).+/);
        expect(vetting.score).toBeGreaterThanOrEqual(0);
        expect(vetting.score).toBeLessThanOrEqual(1);
        expect(vet(steps.toReversed())).toEqual(vetting);
      }),
    );
  });

  it('gets the same verdict in any time zone', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: -12, max: 14 }), (zone) => {
        expect(vet(history(60, (i) => sittings(3, 3)(i) + zone * HOUR, routine)).verdict).toBe('human');
      }),
    );
  });

  it('is unsure while it is short', async () => {
    await fc.assert(fc.property(histories(15), (steps) => vet(steps).verdict === 'unsure'));
  });
});

describe.skipIf(noRealData)('on real histories', () => {
  const verdictsOf = (file, group) =>
    readFileSync(realData(`wallets/${file}`), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter((wallet) => wallet.group === group)
      .map(
        ({ actions }) =>
          vet(actions.map(({ t, category, target }) => ({ at: t, action: act(category, target) }))).verdict,
      );
  const count = (verdicts, wanted) => verdicts.filter((verdict) => verdict === wanted).length;

  it('calls at least 80% of the varied wallets human, and at most 5% bots', () => {
    const verdicts = verdictsOf('wallets.jsonl', 'varied');
    expect(count(verdicts, 'human') / verdicts.length).toBeGreaterThanOrEqual(0.8);
    expect(count(verdicts, 'bot') / verdicts.length).toBeLessThanOrEqual(0.05);
  });

  it('calls at least 14 of 19 services bots, and none human', () => {
    const verdicts = verdictsOf('services.jsonl', 'service');
    expect(count(verdicts, 'bot') / verdicts.length).toBeGreaterThanOrEqual(14 / 19);
    expect(count(verdicts, 'human')).toBe(0);
  });
});
