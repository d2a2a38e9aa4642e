// Plain JavaScript that an old Node can read, since it has to tell whether this one is too old.
import { heapFlags } from './heap.js';

// Node 24.6 brought zstd's dictionaries, without which stored messages cannot be read.
const isTooOld = process.versions.node.localeCompare('24.6', 'en', { numeric: true }) < 0;

/** Runs a workspace of apps/ as the program, under Node 24. */
export async function launch(app) {
  if (isTooOld) return import('./relaunch.js');
  // Whoever started Node with flags of their own keeps them. Windows has no execve.
  if (heapFlags.length > 0 && process.execArgv.length === 0 && process.platform !== 'win32') {
    process.execve(process.execPath, [process.execPath, ...heapFlags, ...process.argv.slice(1)]);
  }
  process.getBuiltinModule('node:module').enableCompileCache();
  const sources = new URL(`../apps/${app}/src/main.ts`, import.meta.url);
  // Node strips no types under node_modules, so an installed package holds a bundle instead.
  return import(process.getBuiltinModule('node:fs').existsSync(sources) ? sources : `../dist/${app}/main.js`);
}
