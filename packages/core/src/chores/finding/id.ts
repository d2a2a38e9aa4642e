import { actionKey } from '../../action.ts';
import { sha256 } from '../../json.ts';
import type { Series, SeriesOf } from './series.ts';
import { isStepOf } from './steps.ts';

export function ownIdOf({ action }: Series): string {
  return sha256(actionKey(action)).slice(0, 10);
}

/** The first step to show a rhythm names the chore. The others take that id, and keep it if the first is dropped. */
export function choreOf(series: Series, seq: number, seriesOf: SeriesOf): Series['chore'] {
  let chore = series.chore ?? { id: ownIdOf(series), founder: series.ref, foundAt: seq };
  for (const other of series.rounds.at(-2)?.refs.map(seriesOf) ?? []) {
    if (other?.regular && other.chore && other.chore.foundAt < chore.foundAt && isStepOf(series, other))
      chore = other.chore;
  }
  return chore;
}
