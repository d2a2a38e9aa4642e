import type { Action } from '../../action.ts';
import { afterCall, type LicenceRules } from '../../licence.ts';
import type { Policy } from '../../policy.ts';
import { SITTING_MS } from '../../sitting.ts';
import type { Series, SeriesOf } from './series.ts';

/** The window in which a round is forecast, as shares of the usual gap after the round before. */
const WINDOW = { from: 0.45, to: 1.75 };

/** The strictest licence rules among the steps' categories. */
export function rulesFor(policy: Policy, actions: readonly Action[]): LicenceRules {
  return actions
    .map(({ category }): LicenceRules => policy.rules[category])
    .reduce((a, b) => ({
      never: a.never || b.never,
      liveOnly: a.liveOnly || b.liveOnly,
      minMemories: Math.max(a.minMemories, b.minMemories),
      window: Math.max(a.window, b.window),
      hitsNeeded: Math.max(a.hitsNeeded, b.hitsNeeded),
      probation: Math.max(a.probation, b.probation),
    }));
}

export function rulesOf(series: Series, seriesOf: SeriesOf, policy: Policy): LicenceRules {
  if (series.steps.length < 2) return policy.rules[series.action.category];
  return rulesFor(
    policy,
    series.steps.map(({ ref }) => (seriesOf(ref) ?? series).action),
  );
}

export function windowAfter({ anchor, restMs, periodMs }: Series): { from: number; to: number } {
  return {
    from: anchor + Math.round(WINDOW.from * periodMs),
    to: anchor + restMs + Math.round(WINDOW.to * periodMs),
  };
}

/** When waiting turns into a miss: at the end of a sitting that lacks a step, or of a window that is still empty. */
export function missesAt({ awaited, anchor, forecast }: Series): number {
  if (awaited.length > 0) return anchor + SITTING_MS + 1;
  return forecast ? forecast.to + 1 : Number.POSITIVE_INFINITY;
}

/** The series with the misses that time alone has brought by `now`. */
export function withMissesBy(series: Series, now: number, rules: LicenceRules): Series {
  if (now < missesAt(series)) return series;
  const standing = afterCall(series.standing, rules, false, now);
  const settled = series.awaited.length > 0 ? { awaited: [] } : { forecast: null };
  return withMissesBy({ ...series, ...settled, standing }, now, rules);
}
