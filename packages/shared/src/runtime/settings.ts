import { describeIssues, InputError } from '@shadowright/core';
import type { z } from 'zod';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Reads the variables that a schema names. A blank one counts as unset, as compose passes them. */
export function readSettings<T>(schema: z.ZodType<T>, env: Environment): T {
  const settings = schema.safeParse(present(env));
  if (settings.success) return settings.data;
  throw new InputError(`A setting is not valid. ${describeIssues(settings.error)}`);
}

/** The variables that are not blank. */
export function present(env: Environment): Environment {
  const trimmed = Object.entries(env).map(([name, value]) => [name, value?.trim()]);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}
