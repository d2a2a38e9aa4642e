import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { inRoot } from './root.ts';
import { cleanEnvironment } from './testing/dockerfile.ts';

const env = cleanEnvironment();
const systemMajor = Number(/\d+/.exec(`${spawnSync('node', ['--version'], { env }).stdout}`));
const hasOldNode = systemMajor > 0 && systemMajor < 24;
if (!hasOldNode) process.stderr.write('Skipping tests that need a Node older than 24 on PATH.\n');

/** The real launcher, in an installed package whose bundle is this program. */
function installed(program, { withNode = true } = {}) {
  const folder = scratchFolder();
  cpSync(inRoot('bin'), join(folder, 'bin'), { recursive: true });
  cpSync(inRoot('package.json'), join(folder, 'package.json'));
  if (withNode) symlinkSync(inRoot('node_modules'), join(folder, 'node_modules'));
  mkdirSync(join(folder, 'dist/cli'), { recursive: true });
  writeFileSync(join(folder, 'dist/cli/main.js'), program);
  return join(folder, 'bin/shadowright.js');
}

async function started(program) {
  const launcher = spawn(
    'node',
    [installed(`${program}; setTimeout(() => {}, 120_000); console.log('ready');`)],
    { env },
  );
  onTestFinished(() => launcher.kill('SIGKILL'));
  await once(launcher.stdout, 'data');
  return launcher;
}

const run = (args, input = '') => spawnSync('node', args, { env, input, encoding: 'utf8' });

describe.skipIf(!hasOldNode)('the command, on an old Node', () => {
  it("runs a checkout's sources", () => {
    expect(run([inRoot('bin/shadowright.js'), '--help'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Usage: shadowright'),
    });
  });

  it('passes on arguments, input and the exit code', () => {
    const program =
      'console.log(process.version, process.argv.slice(2)); process.stdin.pipe(process.stdout); process.exitCode = 7;';
    expect(run([installed(program), 'a b', '--json'], 'input')).toMatchObject({
      status: 7,
      stdout: expect.stringMatching(/^v24\S+ \[ 'a b', '--json' \]\ninput$/),
    });
  });

  it.each([
    ['an old Node', 'node'],
    ['Node 24', process.execPath],
  ])('limits the heap of a service only, when started by %s', (_, node) => {
    const command = installed('console.log(process.execArgv.join())');
    const flagsOf = (name) => spawnSync(node, [command, name], { env, encoding: 'utf8' }).stdout;
    expect(flagsOf('serve')).toContain('--max-semi-space-size');
    expect(flagsOf('report')).toBe('\n');
  });

  it.each(['SIGINT', 'SIGTERM'])('lets the program handle %s', async (signal) => {
    const launcher = await started(`process.on('${signal}', () => process.exit(3))`);
    launcher.kill(signal);
    expect(await once(launcher, 'close')).toEqual([3, null]);
  });

  it('ends by the signal that ended the program', async () => {
    const launcher = await started('');
    launcher.kill('SIGTERM');
    expect(await once(launcher, 'close')).toEqual([null, 'SIGTERM']);
  });

  it('leaves no orphan when it is killed', async () => {
    const launcher = await started('');
    launcher.kill('SIGKILL');
    // The program shares the launcher's output, which therefore closes only once both have ended.
    expect(await once(launcher, 'close')).toEqual([null, 'SIGKILL']);
  });

  it('says what to install when there is no Node 24', () => {
    expect(run([installed('', { withNode: false })])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^shadowright: This needs Node 24\.6 or later.*\n$/),
    });
  });
});
