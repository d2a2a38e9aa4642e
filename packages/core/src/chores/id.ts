import { actionKey } from '../action.ts';
import { sha256 } from '../json.ts';
import type { Series, SeriesOf } from './series.ts';
import { isStepOf } from './steps.ts';

export function ownIdOf({ action }: Series): string {
  return sha256(actionKey(action)).slice(0, 10);
}

/** The first step to show a rhythm names the chore. The others take that id, and keep it if the first is dropped. */
export function choreIdOf(series: Series, seriesOf: SeriesOf): string {
  if (series.chore) return series.chore;
  const others = series.rounds.at(-2)?.refs.map(seriesOf) ?? [];
  return (
    others.find((other) => other?.regular && other.chore && isStepOf(series, other))?.chore ?? ownIdOf(series)
  );
}
