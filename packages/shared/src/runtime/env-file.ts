import { parseEnv } from 'node:util';
import { InputError } from '@shadowright/core';
import { distance } from 'fastest-levenshtein';
import { type Environment, present } from './settings.ts';
import { readTextFile } from './text-file.ts';

/** Room for a `WATCH` of 100,000 wallets. */
const MAX_BYTES = 10_000_000;

/** A blank line, a comment, or `NAME=value`, where a quoted value may span lines. */
const STATEMENT =
  /[ \t]*(?:(?:export +)?(?<name>[\w.-]+)[ \t]*=[ \t]*(?<value>"[^"]*"[ \t]*|'[^']*'[ \t]*|`[^`]*`[ \t]*|(?![ \t"'`])[^\n#]*))?(?:#[^\n]*)?(?:\n|$)/y;

/** Without this setting there are no limits, and nothing else would show that it was missed. */
const POLICY_FILE = 'POLICY_FILE';

/** The variables of a `.env` file, under those of the process. */
export function withEnvFile(path: string, env: Environment): Environment {
  return { ...readEnvFile(path), ...present(env) };
}

/** Node's parser passes over whatever it does not understand, so each line is checked first. */
export function readEnvFile(path: string): Environment {
  const text = readTextFile(path, MAX_BYTES);
  const given = new Set<string>();
  let statements = '';
  for (let at = 0; at < text.length; at = STATEMENT.lastIndex) {
    STATEMENT.lastIndex = at;
    const match = STATEMENT.exec(text);
    const { name, value = '' } = match?.groups ?? {};
    const slip = match
      ? slipIn(match[0], name, value, given)
      : 'expected NAME=value, or a comment that starts with #';
    // The line itself may hold a key, so only its number is shown.
    if (slip) throw new InputError(`${path}, line ${text.slice(0, at).split('\n').length}: ${slip}.`);
    if (!name) continue;
    if (!isBlank(value)) given.add(name);
    statements += `${name}=${value}\n`;
  }
  return parseEnv(statements);
}

function slipIn(
  statement: string,
  name: string | undefined,
  value: string,
  given: Set<string>,
): string | undefined {
  if (name && isBlank(value) && given.has(name)) return `this empties ${name}, which an earlier line sets`;
  if (name === POLICY_FILE) return undefined;
  if (name && distance(name.toUpperCase().replace(/^SHADOWRIGHT_/, ''), POLICY_FILE) <= 2) {
    return `${name} is no setting. Write ${POLICY_FILE}`;
  }
  const isRunTogether = (name ? /POLICY_FILE=/ : /[\w.,]POLICY_FILE=/).test(name ? value : statement);
  return isRunTogether ? `${POLICY_FILE} must start a line of its own` : undefined;
}

function isBlank(value: string): boolean {
  return /^["'`\s]*$/.test(value);
}
