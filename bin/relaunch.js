// Runs the command under the Node 24 that npm installed beside it, and stands in for that process.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { heapFlags } from './heap.js';

const require = createRequire(import.meta.url);

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const BINARIES = {
  linux: `node-linux-${process.arch}/bin/node`,
  darwin: `node-bin-darwin-${process.arch}/bin/node`,
  win32: `node-win-${process.arch}/bin/node.exe`,
};

function giveUp() {
  console.error(
    `shadowright: This needs Node 24.6 or later, and found only ${process.version}. Install it from https://nodejs.org, ` +
      'or install this package with its optional dependencies, which bring Node 24 on most systems.',
  );
  process.exit(1);
}

function findNode() {
  try {
    return require.resolve(BINARIES[process.platform]);
  } catch {
    return giveUp();
  }
}

const entry = fileURLToPath(new URL('relaunched.js', import.meta.url));
const child = spawn(findNode(), [...heapFlags, entry, ...process.argv.slice(1)], {
  stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
});
for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
child.on('error', giveUp);
child.on('exit', (code, signal) => {
  process.exitCode = code ?? 1;
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
});
