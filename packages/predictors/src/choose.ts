import { InputError, type Predictor } from '@shadowright/core';
import { habitV2 } from './baselines/habit.ts';
import { heuristicV1 } from './baselines/heuristic.ts';

type Environment = Readonly<Record<string, string | undefined>>;

/** The predictors that need no settings, the default first. */
export const BUILT_IN_PREDICTORS: readonly [Predictor, ...Predictor[]] = [habitV2, heuristicV1];

/** The predictor called `name`, else the one that PREDICTOR names, else the default. */
export function choosePredictor(env: Environment, name?: string): Predictor {
  const wanted = name ?? (env.PREDICTOR?.trim() || BUILT_IN_PREDICTORS[0].name);
  const predictor = BUILT_IN_PREDICTORS.find((each) => each.name === wanted);
  if (predictor) return predictor;
  const names = BUILT_IN_PREDICTORS.map((each) => each.name);
  throw new InputError(`There is no predictor called "${wanted}". Choose one of ${names.join(', ')}.`);
}
