import { expect, it } from 'vitest';
import { DEFAULT_POLICY } from '../../policy.ts';
import { DAY } from '../../primitives.ts';
import { addressOf, anAction, memoriesOf, TEST_START } from '../../testing.ts';
import { findChores } from './find.ts';
import { flawInForecasts, forecastsToSeal, tallyChoreMemory } from './sealed.ts';
import { NO_CHORES } from './tally.ts';

const weekly = memoriesOf(
  addressOf('wallet'),
  Array.from({ length: 13 }, (_, week) => ({ action: anAction('stake'), at: TEST_START + week * 7 * DAY })),
);
const last = weekly.at(-1);
const before = weekly
  .slice(0, -1)
  .reduce((tally, memory) => tallyChoreMemory(tally, memory, DEFAULT_POLICY), NO_CHORES);
const [forecast] = forecastsToSeal(before);
const sealing = (forecasts) => ({
  ...last,
  seal: { ...last.seal, prediction: { ...last.seal.prediction, forecasts } },
});
const stateAfter = (memory) =>
  findChores(tallyChoreMemory(before, memory, DEFAULT_POLICY), DEFAULT_POLICY, last.at)[0].standing.state;

it('seals the steps, the due time and the window in little space', () => {
  expect(forecast).toMatchObject({ steps: [1], dueAt: last.at, to: last.at + 5.25 * DAY });
  expect(JSON.stringify(forecast).length).toBeLessThan(120);
});

it('judges a round by its sealed forecast, and by a replayed one where none was sealed', () => {
  expect(stateAfter(last)).toBe('licensed');
  expect(stateAfter(sealing([{ ...forecast, to: last.at - 1 }]))).toBe('shadowing');
});

it('finds a forecast that does not follow from the memories', () => {
  expect(flawInForecasts(before, sealing([forecast]))).toBeNull();
  expect(flawInForecasts(before, sealing([{ ...forecast, to: forecast.to + DAY }]))).toMatch(/seal 13/);
});
