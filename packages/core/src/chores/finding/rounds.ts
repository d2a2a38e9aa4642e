import { SITTING_MS } from '../../sitting.ts';
import { AMOUNTS_KEPT } from './besides.ts';
import { windowAfter } from './evidence.ts';
import { choreOf } from './id.ts';
import {
  GAPS_KEPT,
  isRegular,
  periodOfGaps,
  type Series,
  type SeriesOf,
  SHORTEST_RHYTHM_MS,
} from './series.ts';
import { stepsOf } from './steps.ts';
import type { Observed } from './tally.ts';
import { restAfter } from './weekend.ts';

const ROUNDS_KEPT = 24;
/** How many decisions before a round's own, and after it, can be its steps. */
export const REACH = 15;

type Moment = { seq: number; at: number };

export function afterOwnersRound(series: Series, { seq, at, amount }: Observed, refs: number[]): Series {
  const { forecast, lastByAgent, anchor, restMs } = series;
  const gap = at - anchor - (at - anchor > restMs + series.periodMs / 2 ? restMs : 0);
  const gaps =
    series.rounds.length === 0 || lastByAgent ? series.gaps : [...series.gaps, gap].slice(-GAPS_KEPT);
  const periodMs = periodOfGaps(gaps);
  const rounds = [...series.rounds, { at, seq: seq - refs.length + 1, refs }].slice(-ROUNDS_KEPT);
  return {
    ...series,
    rounds,
    amounts: amount ? [...series.amounts, Number(amount)].slice(-AMOUNTS_KEPT) : series.amounts,
    restMs: restAfter(rounds, periodMs),
    gaps,
    periodMs,
    regular: periodMs >= SHORTEST_RHYTHM_MS && isRegular(gaps),
    lastAt: at,
    anchor: at,
    lastByAgent: false,
    // A round that comes early is neither a hit nor a miss.
    awaited: forecast && at >= forecast.from ? forecast.steps : [],
  };
}

/** An agent's round is no evidence, and moves the forecast on by whole periods only. */
export function afterAgentsRound(series: Series, at: number): Series {
  const { anchor, periodMs } = series;
  const periods = periodMs > 0 ? Math.round((at - anchor) / periodMs) : 0;
  return { ...series, lastAt: at, anchor: anchor + periods * periodMs, lastByAgent: true };
}

export function isUnderWay({ rounds }: Series, { seq, at }: Moment): boolean {
  const round = rounds.at(-1);
  if (!round || at - round.at > SITTING_MS) return false;
  return round.seq + round.refs.length === seq && round.refs.length <= 2 * REACH;
}

export function withDecision(series: Series, ref: number): Series {
  const round = series.rounds.at(-1);
  return round
    ? { ...series, rounds: series.rounds.with(-1, { ...round, refs: [...round.refs, ref] }) }
    : series;
}

export function withForecast(series: Series, seq: number, seriesOf: SeriesOf): Series {
  if (series.periodMs < SHORTEST_RHYTHM_MS) return series.forecast ? { ...series, forecast: null } : series;
  const steps = series.lastByAgent ? series.steps : stepsOf(series, seriesOf);
  const refs = steps.filter(({ turn }) => turn !== 1).map(({ ref }) => ref);
  const window = windowAfter(series);
  const isSame = series.forecast?.to === window.to && series.forecast.steps.join() === refs.join();
  const forecast = isSame ? series.forecast : { after: seq, steps: refs, ...window };
  return {
    ...series,
    steps,
    forecast,
    chore: series.regular ? choreOf(series, seq, seriesOf) : series.chore,
  };
}
