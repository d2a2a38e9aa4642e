#!/usr/bin/env node
// Plain JavaScript that an old Node can read, since it has to tell whether this one is too old.
if (Number.parseInt(process.versions.node, 10) >= 24) {
  process.getBuiltinModule('node:module').enableCompileCache();
  const sources = new URL('../apps/cli/src/main.ts', import.meta.url);
  // Node strips no types under node_modules, so an installed package holds a bundle instead.
  await import(process.getBuiltinModule('node:fs').existsSync(sources) ? sources : '../dist/cli/main.js');
} else {
  await import('./relaunch.js');
}
