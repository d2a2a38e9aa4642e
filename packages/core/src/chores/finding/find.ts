import type { Action } from '../../action.ts';
import type { LicenceRules, Standing } from '../../licence.ts';
import type { Policy } from '../../policy.ts';
import { rulesOf, withMissesBy } from './evidence.ts';
import { ownIdOf } from './id.ts';
import { finderIn, type Series, stopsAt } from './series.ts';
import { isQuicker, isStepOf, onlyServesOthers } from './steps.ts';
import type { ChoreTally } from './tally.ts';

/** A chore as the memories show it. */
export interface FoundChore {
  id: string;
  /** The series whose rounds are the chore's. */
  series: Series;
  actions: Action[];
  standing: Standing;
  rules: LicenceRules;
}

/** For each chore, the one series that stands for it: as a rule, the one that it was first found by. */
export function leadingSeries({ series: all }: ChoreTally, now: number): { id: string; series: Series }[] {
  const seriesOf = finderIn(all);
  const regular = all.filter((series) => series.regular);
  // The first test is far cheaper, and nearly always settles it.
  const servesOthers = (series: Series): boolean =>
    regular.some((other) => isQuicker(series, other)) && onlyServesOthers(series, seriesOf);
  const going = regular.filter((series) => now < stopsAt(series) && !servesOthers(series));
  const founders = new Set(going.filter(({ chore, ref }) => chore?.founder === ref));
  const ranked = [...founders, ...going.filter((series) => !founders.has(series))];
  const leading = ranked.filter((series, rank) =>
    ranked.every(
      (other, otherRank) => !isStepOf(series, other) || (rank < otherRank && isStepOf(other, series)),
    ),
  );
  // Steps that have parted ways are chores of their own, and cannot share an id.
  return leading.map((series) => ({
    id:
      (leading.find(({ chore }) => chore?.id === series.chore?.id) === series && series.chore?.id) ||
      ownIdOf(series),
    series,
  }));
}

export function findChores(tally: ChoreTally, policy: Policy, now: number): FoundChore[] {
  const seriesOf = finderIn(tally.series);
  return leadingSeries(tally, now).map(({ id, series }) => {
    const rules = rulesOf(series, seriesOf, policy);
    const actions = series.steps.flatMap(({ ref }) => seriesOf(ref)?.action ?? []);
    return { id, series, actions, rules, standing: withMissesBy(series, now, rules).standing };
  });
}
