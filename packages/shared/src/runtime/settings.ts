import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { describeIssues, InputError } from '@shadowright/core';
import type { z } from 'zod';
import { unreadableFile } from './file-errors.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A small text file, without the byte order mark that Windows editors add, and with plain line ends. */
export function readTextFile(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw unreadableFile(path, error);
  }
}

/** The variables of a `.env` file, under those of the process. */
export function withEnvFile(path: string, env: Environment): Environment {
  return { ...parseEnv(readTextFile(path)), ...present(env) };
}

/** Reads the variables that a schema names. A blank one counts as unset, as compose passes them. */
export function readSettings<T>(schema: z.ZodType<T>, env: Environment): T {
  const settings = schema.safeParse(present(env));
  if (settings.success) return settings.data;
  throw new InputError(`A setting is not valid. ${describeIssues(settings.error)}`);
}

function present(env: Environment): Environment {
  const trimmed = Object.entries(env).map(([name, value]) => [name, value?.trim()]);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}
