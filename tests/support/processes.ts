import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const ROOT = join(import.meta.dirname, '../..');
export const BIN = join(ROOT, 'bin/shadowright.js');

/** Only what a test names reaches a child, so a developer's own keys and endpoints never do. */
const optionsFor = (env, cwd = tmpdir()) => ({
  cwd,
  env: { PATH: process.env.PATH, LOG_LEVEL: process.env.LOG_LEVEL, ...env },
});

/** Runs a script with Node, to its end. */
export function runScript(script, args, env = {}, cwd = undefined) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [script, ...args],
      { ...optionsFor(env, cwd), maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export const runCli = (args, env, cwd) => runScript(BIN, args, env, cwd);

export function jsonLines(text) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Starts a script that keeps running. `lines` is its standard output so far. The caller ends it. */
export function startScript(script, args, env = {}, cwd = undefined) {
  const child = spawn(process.execPath, [script, ...args], {
    ...optionsFor(env, cwd),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const lines = [];
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
    if (process.env.LOG_LEVEL) process.stderr.write(chunk);
  });
  const output = createInterface(child.stdout).on('line', (line) => lines.push(line));
  const exited = once(child, 'exit').then(([code]) => code);
  const firstLine = Promise.race([once(output, 'line'), exited.then(() => [undefined])]);
  return {
    pid: child.pid,
    lines,
    exited,
    stderr: () => stderr,
    /** What a command started with `--json` says once it is up. */
    async ready() {
      const [line] = await firstLine;
      if (line === undefined) throw new Error(`${args.join(' ')} ended before it was up: ${stderr}`);
      return JSON.parse(line);
    },
    end(signal = 'SIGKILL') {
      child.kill(signal);
      return exited;
    },
  };
}

export const startCli = (args, env, cwd) => startScript(BIN, [...args, '--json'], env, cwd);
