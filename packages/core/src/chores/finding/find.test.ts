import { describe, expect, it } from 'vitest';
import { sha256 } from '../../json.ts';
import { DEFAULT_POLICY } from '../../policy.ts';
import { DAY, HOUR } from '../../primitives.ts';
import { anAction } from '../../testing.ts';
import { describeSchedule } from '../calendar/describe.ts';
import { findChores } from './find.ts';
import { scheduleOf } from './rhythm.ts';
import { NO_CHORES, tallyChores } from './tally.ts';

/** A Monday. */
const START = Date.UTC(2026, 0, 5, 9);
const ACTIONS = {
  claim: anAction('claim'),
  swap: anAction('swap'),
  stake: anAction('stake'),
  ann: anAction('transfer', 'ann'),
  bob: anAction('transfer', 'bob'),
};
const nameOf = (action) => Object.keys(ACTIONS).find((name) => ACTIONS[name] === action);

const on = (times, steps) =>
  times.flatMap((at, round) =>
    (typeof steps === 'string' ? steps : steps(round))
      .split(' ')
      .map((name, index) => ({ at: at + index * 60_000, action: ACTIONS[name] ?? anAction('nft', name) })),
  );
const every = (days, count, first = 0) =>
  Array.from({ length: count }, (_, n) => START + (first + n * days) * DAY + ((n % 3) - 1) * HOUR);
const afterGaps = (gaps) =>
  [0, ...gaps].map((_, count) => gaps.slice(0, count).reduce((at, gap) => at + Math.round(gap * DAY), START));

/** The tally after each decision. */
function fold(...lists) {
  let tally = NO_CHORES;
  const decisions = lists.flat().sort((a, b) => a.at - b.at);
  return decisions.map((decision, index) => {
    tally = tallyChores(
      tally,
      { seq: index + 1, byAgent: false, timing: 'live', ...decision },
      DEFAULT_POLICY,
    );
    return tally;
  });
}
const choresIn = (tally, wait = 0) => findChores(tally, DEFAULT_POLICY, tally.recent.at(-1).at + wait);
const marks = ({ standing }) => standing.calls.map((hit) => (hit ? '✓' : '✗')).join('');
const found = (...lists) =>
  choresIn(fold(...lists).at(-1))
    .map(({ actions, standing }) => `${actions.map(nameOf).sort().join(' ')}: ${standing.state}`)
    .sort();
const rhythm = (times, timeZone = 'UTC') => {
  const [{ series }] = choresIn(fold(on(times, 'ann')).at(-1));
  const schedule = scheduleOf(series, timeZone);
  return `${describeSchedule({ schedule, timeZone })}, next ${new Date(schedule.firstDueAt).toISOString().slice(0, 13)}`;
};

describe('finding chores', () => {
  it('takes the steps of a sitting for one chore, whatever comes between them', () => {
    const rounds = on(every(4, 20), (n) => (n % 3 ? 'claim swap ann' : `claim whim${n} swap ann`));
    expect(found(rounds)).toEqual(['ann claim swap: licensed']);
  });

  it('keeps a weekly chore apart from a fortnightly one in the same sitting', () => {
    expect(found(on(every(7, 30), (n) => (n % 2 ? 'swap ann' : 'swap')))).toEqual([
      'ann: licensed',
      'swap: licensed',
    ]);
  });

  it.each([
    ['unrelated rhythms', every(4, 40), every(7, 22, 0.5)],
    ['Mondays and Thursdays', every(7, 22), every(7, 22, 3)],
  ])('gives a shared action to both chores: %s', (_, first, second) => {
    expect(found(on(first, 'claim ann'), on(second, 'swap ann'))).toEqual([
      'ann claim: licensed',
      'ann swap: licensed',
    ]);
  });

  it("finds a chore whose only step is also another's", () => {
    expect(found(on(every(4, 50), 'claim ann'), on(every(7, 28, 0.5), 'ann'))).toEqual([
      'ann claim: licensed',
      'ann: licensed',
    ]);
  });

  it('forecasts whose turn it is', () => {
    const tallies = fold(on(every(4, 20), (n) => (n % 2 ? 'claim bob' : 'claim ann')));
    const [chore, ...others] = choresIn(tallies.at(-1));
    expect([marks(chore), others]).toEqual(['✓✓✓✓✓✓✓✓✓✓', []]);
    expect(chore.series.forecast.steps).toEqual([1, 2]);
  });

  it('keeps its id while it is learned, gains a step, changes one and loses its first', () => {
    const steps = ['claim ann', 'swap claim ann', 'swap claim bob', 'swap bob'];
    const tallies = fold(on(every(4, 48), (n) => steps[Math.floor(n / 12)]));
    const ids = (tally) => choresIn(tally).map(({ id }) => id);
    expect(ids(tallies.at(-1))).toEqual(ids(tallies[9]));
    expect(choresIn(tallies.at(-1))[0].actions.map(nameOf).sort()).toEqual(['bob', 'swap']);
  });

  it('finds none in a rhythm under 20 hours, and seldom in random times', () => {
    expect(found(on(every(0.7, 40), 'swap'))).toEqual([]);
    const randomGap = (seed) => -5 * Math.log(Number.parseInt(sha256(seed).slice(0, 8), 16) / 2 ** 32);
    const wallets = Array.from({ length: 200 }, (_, n) =>
      Array.from({ length: 30 }, (_, gap) => randomGap(`${n} ${gap}`)),
    );
    const withChore = wallets.filter((gaps) => found(on(afterGaps(gaps), 'swap')).length > 0);
    expect(withChore.length).toBeLessThanOrEqual(1);
  });

  it('stays small, and still learns a monthly chore among thousands of one-offs', () => {
    const tally = fold(
      on(every(0.2, 2000), (n) => `whim${n}`),
      on(every(30, 14), 'ann'),
    ).at(-1);
    expect(tally.series.length).toBeLessThanOrEqual(256);
    expect(choresIn(tally).map(({ actions }) => actions.map(nameOf))).toEqual([['ann']]);
  });
});

describe('evidence', () => {
  const weeks = Array(12).fill(7);
  const after = (gaps, wait) => choresIn(fold(on(afterGaps(gaps), 'ann')).at(-1), wait)[0];

  it('revokes as the window closes empty, and drops a chore that has stopped', () => {
    expect(after(weeks, 12.25 * DAY).standing.state).toBe('licensed');
    expect(after(weeks, 12.25 * DAY + 1).standing).toMatchObject({ state: 'shadowing', probation: 3 });
    expect(after(weeks, 21 * DAY)).toBeUndefined();
  });

  it('counts a skipped round once, and gives the licence back after three hits', () => {
    expect(after([...weeks, 14, 7, 7]).standing.state).toBe('shadowing');
    expect(marks(after([...weeks, 14, 7, 7, 7]))).toBe('✓✓✓✓✓✓✗✓✓✓');
    expect(after([...weeks, 14, 7, 7, 7]).standing.state).toBe('licensed');
  });

  it('takes an early round for neither a hit nor a miss', () => {
    expect(after([...weeks, 2]).standing).toEqual(after(weeks).standing);
  });

  it('counts other steps as a miss, once the sitting is over', () => {
    const tally = fold(on(every(7, 14), (n) => (n < 13 ? 'claim ann' : 'claim bob'))).at(-1);
    expect(marks(choresIn(tally)[0])).not.toContain('✗');
    expect(marks(choresIn(tally, 4 * HOUR)[0])).toBe('✓✓✓✓✓✓✓✓✓✗');
  });

  it("learns nothing from an agent's rounds, and holds none against the owner", () => {
    const owners = on(every(7, 14), 'claim ann');
    const agents = on(every(7, 10, 97.4), 'claim ann').map((decision) => ({ ...decision, byAgent: true }));
    const [[before], [since]] = [fold(owners), fold(owners, agents)].map((tallies) =>
      choresIn(tallies.at(-1)),
    );
    expect([since.standing, since.series.gaps]).toEqual([before.standing, before.series.gaps]);
  });
});

describe('rhythms', () => {
  const months = (day, count, first = 0) =>
    Array.from({ length: count }, (_, n) =>
      Math.min(Date.UTC(2026, first + n, day, 9), Date.UTC(2026, first + n + 1, 0, 9)),
    );

  it.each([
    [months(1, 12), 'on the 1st of each month, next 2027-01-01T09'],
    [months(30, 13), 'on the 30th of each month, next 2027-02-28T09'],
    [months(31, 14), 'on the last day of each month, next 2027-03-31T09'],
    [[...months(1, 9), ...months(8, 3, 9)], 'on the 8th of each month, next 2027-01-08T09'],
    [every(28, 12), 'every fourth Monday, next 2026-12-07T09'],
    [every(30, 12), 'every 30 days, next 2026-12-31T09'],
    [every(14, 12, 4), 'every second Friday, next 2026-06-26T09'],
    [[...every(7, 12), ...every(7, 4, 86)], 'every Wednesday, next 2026-04-29T08'],
    [
      afterGaps([5, 7, 4.5, 6.5, 4, 7.5, 5, 6, 4.2, 7.1, 5.3, 6.8, 4.4, 6.9]),
      'about every 5.7 days, next 2026-04-01T06',
    ],
  ])('reads rhythm %#', (times, expected) => {
    expect(rhythm(times)).toBe(expected);
  });

  it("goes by the owner's calendar", () => {
    const times = months(1, 12).map((time) => time - 10 * HOUR);
    expect(rhythm(times, 'Asia/Tokyo')).toBe('on the 1st of each month, next 2026-12-31T23');
  });
});
