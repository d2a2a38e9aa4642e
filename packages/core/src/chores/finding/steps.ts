import type { Series, SeriesOf, Sitting, StepRef } from './series.ts';

const ROUNDS_LOOKED_AT = 5;
/** A rhythm counts as quicker than another from this share of its period down. */
const QUICKER = 0.75;

/** All but one, so that neither a lapse nor a round that is still under way drops a step. */
function inNearlyAll(rounds: readonly Sitting[], holds: (refs: number[]) => boolean): boolean {
  let count = 0;
  for (const { refs } of rounds) if (holds(refs)) count += 1;
  return count >= Math.max(2, rounds.length - 1);
}

export function comesWith(series: Series, ref: number): boolean {
  return inNearlyAll(series.rounds.slice(-ROUNDS_LOOKED_AT), (refs) => refs.includes(ref));
}

function refsOf({ rounds }: Series, index: number): number[] {
  return rounds.at(index)?.refs ?? [];
}

/** The actions that come with nearly every round, the series' own among them. */
function companionsOf(series: Series): number[] {
  const seen = new Set([...refsOf(series, -3), ...refsOf(series, -2), series.ref]);
  return [...seen].filter((ref) => ref === series.ref || comesWith(series, ref));
}

export function isQuicker(series: Series, than: Series): boolean {
  return series.regular && series.periodMs < QUICKER * than.periodMs;
}

/** Whether its rhythm is only the sum of slower chores', such as a step of both Monday's chore and Thursday's. */
export function onlyServesOthers(series: Series, seriesOf: SeriesOf): boolean {
  if (series.steps.some(({ turn }) => turn !== null)) return false;
  return inNearlyAll(series.rounds.slice(-ROUNDS_LOOKED_AT - 1), (refs) =>
    refs.some((ref) => {
      const other = seriesOf(ref);
      return other?.regular && isQuicker(series, other) && comesWith(other, series.ref);
    }),
  );
}

/** Two payments in one coin, of which the four rounds before the latest made one and the other by turns. */
function paymentsInTurn(series: Series, seriesOf: SeriesOf): StepRef[] {
  const rounds = series.rounds.slice(-5, -1);
  const paidOnTurn = (turn: number) =>
    rounds[3 - turn]?.refs
      .filter((ref) => rounds.every(({ refs }, index) => refs.includes(ref) === (index % 2 !== turn)))
      .map(seriesOf)
      .find((other) => other?.action.category === 'transfer');
  const [next, afterNext] = rounds.length === 4 ? [paidOnTurn(0), paidOnTurn(1)] : [];
  if (!next || !afterNext || next.action.coin !== afterNext.action.coin) return [];
  return [next, afterNext].map(({ ref }, turn) => ({ ref, turn }));
}

/**
 * The steps of the chore that a series stands for. A weekly purchase comes with every fortnightly rent and is no step
 * of it: a quicker chore that falls whole into the sitting is left out.
 */
export function stepsOf(series: Series, seriesOf: SeriesOf): StepRef[] {
  const wasAlone = series.rounds.slice(-3, -1).every(({ refs }) => refs.every((ref) => ref === series.ref));
  if (wasAlone) return [{ ref: series.ref, turn: null }];
  const companions = companionsOf(series);
  const isOtherChore = (other: Series): boolean =>
    isQuicker(other, series) &&
    companionsOf(other).every((ref) => companions.includes(ref)) &&
    !onlyServesOthers(other, seriesOf);
  const own = companions.filter((ref) => {
    const other = seriesOf(ref);
    return ref === series.ref || (other !== undefined && !isOtherChore(other));
  });
  return [...own.map((ref) => ({ ref, turn: null })), ...paymentsInTurn(series, seriesOf)];
}

/** Whether the other's chore has this series as a step, and accounts for nearly all of its rounds. */
export function isStepOf(series: Series, other: Series): boolean {
  return (
    other !== series && other.steps.some(({ ref }) => ref === series.ref) && comesWith(series, other.ref)
  );
}

/**
 * Whether the latest of a sitting's decisions is a step that another chore shares with this series. It is then no round
 * of the series, whose other times may have a rhythm of their own.
 */
export function isOthersStep(
  series: Series,
  sitting: { at: number; refs: number[] },
  seriesOf: SeriesOf,
): boolean {
  const { at, refs } = sitting;
  if (refs.indexOf(series.ref) < refs.length - 1) return false;
  const isOnTime = series.regular && Math.abs(at - series.anchor - series.periodMs) < series.periodMs / 4;
  return refs.slice(0, -1).some((ref) => {
    const other = seriesOf(ref);
    if (!other?.regular || !other.steps.some((step) => step.ref === series.ref)) return false;
    // On time and in the same rhythm, it is the other that has joined this one's chore.
    return !comesWith(series, ref) && (!isOnTime || isQuicker(series, other) || isQuicker(other, series));
  });
}
