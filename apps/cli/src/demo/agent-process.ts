import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { BIN_FOLDER } from './bin-folder.ts';

/** One line of the agent's `--json` output. */
export interface AgentLine {
  event?: string;
  address?: string;
}

/**
 * Runs `shadowright-agent` as a process of its own, so that its key is never in this one, and gives what it prints.
 * It ends with `signal`, and with this process however that ends.
 */
export async function* runAgent(args: string[], signal: AbortSignal, input = ''): AsyncGenerator<AgentLine> {
  const scripts = ['relaunched.js', 'shadowright-agent.js'].map((name) =>
    fileURLToPath(new URL(name, BIN_FOLDER)),
  );
  // No variable is passed on, so a real agent's token or key is never picked up.
  const child = spawn(process.execPath, [...scripts, ...args, '--json'], {
    env: {},
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    signal,
  });
  const ended = Promise.all([once(child, 'close'), text(child.stderr as Readable)]);
  ended.catch(() => {});
  child.stdin?.on('error', () => {}).end(input);
  for await (const line of createInterface(child.stdout as Readable)) yield JSON.parse(line);
  const [[code], complaint] = await ended;
  if (code) throw new Error(complaint.trim());
}
