import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { scratchFolder } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { BIN } from './support/processes.ts';

it('stays up and says that it is not ready, when its files can grow no more', async () => {
  // A limit on each file's size stands in for a full disk, which takes root to make. The demo's history passes it.
  const command = [
    '-c',
    'ulimit -f 2000 && exec "$@"',
    'sh',
    process.execPath,
    BIN,
    'up',
    '--json',
    '--port',
    '0',
  ];
  const child = spawn('sh', command, { cwd: scratchFolder(), env: { PATH: process.env.PATH } });
  const exited = once(child, 'exit');
  onTestFinished(() => child.kill() && exited);
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const [line] = await once(createInterface(child.stdout), 'line');
  const status = async (path) => (await fetch(JSON.parse(line).url + path)).status;

  await expect.poll(() => status('/readyz'), { interval: 100 }).toBe(503);
  await expect.poll(() => log).toContain('The database cannot be written: the disk is full');
  expect(await status('/healthz')).toBe(200);
  child.kill();
  expect(await exited).toEqual([0, null]);
  expect(log).not.toMatch(/^\s+at /m);
});
