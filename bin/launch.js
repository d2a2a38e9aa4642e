// Plain JavaScript that an old Node can read, since it has to tell whether this one is too old.
import { heapFlags } from './heap.js';

/** Runs a workspace of apps/ as the program, under Node 24. */
export async function launch(app) {
  if (Number.parseInt(process.versions.node, 10) < 24) return import('./relaunch.js');
  // Whoever started Node with flags of their own keeps them. Windows has no execve.
  if (heapFlags.length > 0 && process.execArgv.length === 0 && process.platform !== 'win32') {
    process.execve(process.execPath, [process.execPath, ...heapFlags, ...process.argv.slice(1)]);
  }
  process.getBuiltinModule('node:module').enableCompileCache();
  const sources = new URL(`../apps/${app}/src/main.ts`, import.meta.url);
  // Node strips no types under node_modules, so an installed package holds a bundle instead.
  return import(process.getBuiltinModule('node:fs').existsSync(sources) ? sources : `../dist/${app}/main.js`);
}
