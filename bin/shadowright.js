#!/usr/bin/env node
// Plain JavaScript that an old Node can read, since it has to tell whether this one is too old.
import { heapFlags } from './heap.js';

if (Number.parseInt(process.versions.node, 10) >= 24) {
  // Whoever started Node with flags of their own keeps them. Windows has no execve.
  if (heapFlags.length > 0 && process.execArgv.length === 0 && process.platform !== 'win32') {
    process.execve(process.execPath, [process.execPath, ...heapFlags, ...process.argv.slice(1)]);
  }
  process.getBuiltinModule('node:module').enableCompileCache();
  const sources = new URL('../apps/cli/src/main.ts', import.meta.url);
  // Node strips no types under node_modules, so an installed package holds a bundle instead.
  await import(process.getBuiltinModule('node:fs').existsSync(sources) ? sources : '../dist/cli/main.js');
} else {
  await import('./relaunch.js');
}
