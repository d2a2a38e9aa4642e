import { InputError, type Predictor } from '@shadowright/core';
import { type Environment, readSettings } from '@shadowright/shared/settings';
import { habitV2 } from './baselines/habit-v2.ts';
import { heuristicV1 } from './baselines/heuristic.ts';
import { LLM_NAME, llmPredictor } from './llm/llm.ts';
import { llmSettingsSchema } from './llm/settings.ts';
import { routineV1 } from './routine/routine.ts';

/** The predictors that need no settings, the default first. */
export const BUILT_IN_PREDICTORS: readonly Predictor[] = [routineV1, habitV2, heuristicV1];

/** The predictor called `name`, else the one that PREDICTOR names, else the default. */
export function choosePredictor(env: Environment, name?: string): Predictor {
  const wanted = name ?? (env.PREDICTOR?.trim() || routineV1.name);
  if (wanted === LLM_NAME) return llmPredictor(readSettings(llmSettingsSchema, env), routineV1);
  const predictor = BUILT_IN_PREDICTORS.find((each) => each.name === wanted);
  if (predictor) return predictor;
  const names = [...BUILT_IN_PREDICTORS.map((each) => each.name), LLM_NAME];
  throw new InputError(`There is no predictor called "${wanted}". Choose one of ${names.join(', ')}.`);
}
