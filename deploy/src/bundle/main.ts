// Builds dist/, which is all that an installed package or the image runs. The board is built first.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { inRoot } from '../root.ts';
import { writeDeclarations } from './declarations.ts';
import { lateSqlite, NODE_VERSION_CHECK } from './node-version.ts';
import { noticesFor } from './notices.ts';
import { standIns } from './stand-ins.ts';

const BUNDLE = {
  absWorkingDir: inRoot(),
  bundle: true,
  format: 'esm',
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

const FOR_NODE = {
  ...BUNDLE,
  platform: 'node',
  target: 'node24',
  // One chunk for each `import()`, so that a command loads only its own code.
  splitting: true,
  // The CommonJS libraries inside require Node's modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  plugins: [standIns],
} satisfies BuildOptions;

rmSync(inRoot('dist'), { recursive: true, force: true });

const bundles = await Promise.all([
  build({
    ...FOR_NODE,
    entryPoints: ['apps/cli/src/main.ts'],
    outdir: 'dist/cli',
  }),
  // A bundle of its own, which shares no chunk with the services.
  build({ ...FOR_NODE, entryPoints: ['apps/agent/src/main.ts'], outdir: 'dist/agent' }),
  build({
    ...BUNDLE,
    entryPoints: ['packages/client/src/index.ts'],
    outdir: 'dist/client',
    platform: 'neutral',
    target: 'node20',
    // A peer dependency: the guard has to be the agent's own kind of `Signer`.
    external: ['@mysten/sui'],
  }),
  build({
    ...FOR_NODE,
    entryPoints: ['packages/testing/src/index.ts'],
    outdir: 'dist/testing',
    // An older Node must be able to read it, to be told that it is too old.
    target: 'node20',
    banner: { js: NODE_VERSION_CHECK + FOR_NODE.banner.js },
    plugins: [standIns, lateSqlite],
    external: ['@mysten/sui'],
  }),
]);

await writeDeclarations('client', 'testing');

cpSync(inRoot('apps/board/dist'), inRoot('dist/board'), { recursive: true });

const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync(inRoot('dist/NOTICES.md'), noticesFor(inputs));
