import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Keyring, OWNER_TOKEN } from '@shadowright/shared/settings';

export const ROOT = join(import.meta.dirname, '../..');
export const BIN = join(ROOT, 'bin/shadowright.js');

type Variables = Record<string, string | undefined>;

export interface Ended {
  code: number | string;
  stdout: string;
  stderr: string;
}

export interface Child {
  /** Its standard output so far. */
  lines: string[];
  /** What a command started with `--json` says once it is up. */
  ready(): Promise<{ url: string }>;
  /** Gives the exit code. */
  end(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Only what a test names reaches a child, so a developer's own keys and endpoints never do. */
function optionsFor(env: Variables, cwd = tmpdir()): { cwd: string; env: Variables } {
  return { cwd, env: { PATH: process.env.PATH, LOG_LEVEL: process.env.LOG_LEVEL, ...env } };
}

/** Runs a script with Node, to its end. */
export function runScript(script: string, args: string[], env: Variables = {}, cwd?: string): Promise<Ended> {
  return new Promise((resolve) => {
    const options = { ...optionsFor(env, cwd), maxBuffer: 2 ** 28 };
    execFile(process.execPath, [script, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? `${error.signal}`) : 0, stdout, stderr }),
    );
  });
}

/** Starts a script that keeps running. The caller ends it. */
export function startScript(script: string, args: string[], env: Variables = {}, cwd?: string): Child {
  const child = spawn(process.execPath, [script, ...args], optionsFor(env, cwd));
  const lines: string[] = [];
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
    if (process.env.LOG_LEVEL) process.stderr.write(chunk);
  });
  const output = createInterface(child.stdout).on('line', (line) => lines.push(line));
  const exited = once(child, 'exit').then(([code]) => code);
  const spoke = Promise.race([once(output, 'line'), exited]);
  return {
    lines,
    async ready() {
      await spoke;
      if (lines[0] === undefined) throw new Error(`${args.join(' ')} ended before it was up: ${stderr}`);
      return JSON.parse(lines[0]);
    },
    end(signal = 'SIGKILL') {
      child.kill(signal);
      return exited;
    },
  };
}

export function runCli(args: string[], env?: Variables, cwd?: string): Promise<Ended> {
  return runScript(BIN, args, env, cwd);
}

export function startCli(args: string[], env?: Variables, cwd?: string): Child {
  return startScript(BIN, [...args, '--json'], env, cwd);
}

export function jsonLines(text: string): unknown[] {
  return text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}

/** What the operator sends to an instance that has started in this data folder. */
export function operatorHeaders(dataDir: string): { authorization: string } {
  return { authorization: `Bearer ${new Keyring(join(dataDir, 'keys')).secret(OWNER_TOKEN)}` };
}
