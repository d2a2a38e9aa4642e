import { canonicalJson } from '../../json.ts';
import type { Memory } from '../../memory.ts';
import type { Policy } from '../../policy.ts';
import { UTC } from '../calendar/time-zone.ts';
import { leadingSeries } from './find.ts';
import type { Forecast } from './forecast.ts';
import { scheduleOf } from './rhythm.ts';
import { type ChoreTally, tallyChores } from './tally.ts';

/** The chores whose forecast the latest memory made or changed. */
function newlyForecast(tally: ChoreTally): ReturnType<typeof leadingSeries> {
  const isNew = ({ forecast }: ChoreTally['series'][number]): boolean => forecast?.after === tally.seq;
  if (!tally.series.some((series) => series.regular && isNew(series))) return [];
  return leadingSeries(tally, tally.recent.at(-1)?.at ?? 0).filter(({ series }) => isNew(series));
}

/** What to seal with the next prediction. A forecast is sealed once, and stands until its chore's next round. */
export function forecastsToSeal(tally: ChoreTally): Forecast[] {
  return newlyForecast(tally).flatMap(({ id, series }) => {
    if (!series.forecast) return [];
    const { steps, from, to } = series.forecast;
    const dueAt = Math.min(Math.max(scheduleOf(series, UTC).firstDueAt, from), to);
    return { chore: id, steps, dueAt, from, to };
  });
}

/** The fold over stored memories. Rounds are judged by the sealed forecasts, and by replayed ones where there are none. */
export function tallyChoreMemory(before: ChoreTally, memory: Memory, policy: Policy): ChoreTally {
  return tallyChores(withSealed(before, memory.seal.prediction.forecasts), memory, policy);
}

function withSealed(tally: ChoreTally, forecasts: Forecast[] | undefined): ChoreTally {
  if (!forecasts) return tally;
  const sealedFor = new Map(
    newlyForecast(tally).map(({ id, series }) => [series, forecasts.find(({ chore }) => chore === id)]),
  );
  const series = tally.series.map((each) => {
    const sealed = sealedFor.get(each);
    if (!sealed) return each;
    return { ...each, forecast: { after: tally.seq, steps: sealed.steps, from: sealed.from, to: sealed.to } };
  });
  return { ...tally, series };
}

/** Why the forecasts in a memory's seal are not those that the memories before it give, or null if they are. */
export function flawInForecasts(before: ChoreTally, { seq, seal }: Memory): string | null {
  const { forecasts } = seal.prediction;
  if (!forecasts || canonicalJson(forecasts) === canonicalJson(forecastsToSeal(before))) return null;
  return `The chore forecasts in seal ${seq} do not follow from the memories before it.`;
}
