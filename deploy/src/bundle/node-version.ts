import type { Plugin } from 'esbuild';

const ADVICE =
  'shadowright/testing needs Node 24.6 or later. Run your tests from an npm script, or with "npx node": both use the ' +
  'Node 24 that was installed with shadowright. With npm before 11.6, run "npm rebuild" once first.';

/** The command starts itself again under a newer Node. A library cannot, so each of its files begins with this. */
export const NODE_VERSION_CHECK = `if (process.versions.node.localeCompare('24.6', 'en', { numeric: true }) < 0) throw new Error(${JSON.stringify(ADVICE)});`;

/** An old Node fails on an import of `node:sqlite` before any code runs, so the bundle loads it after the check. */
export const lateSqlite: Plugin = {
  name: 'late-sqlite',
  setup(build): void {
    build.onResolve({ filter: /^node:sqlite$/ }, ({ path }) => ({ path, namespace: 'late' }));
    build.onLoad({ filter: /./, namespace: 'late' }, () => ({
      contents: "module.exports = process.getBuiltinModule('node:sqlite');",
    }));
  },
};
