// Builds dist/, which is all that an installed package or the image runs. The board is built first.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build } from 'esbuild';
import { inRoot } from '../root.ts';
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

rmSync(inRoot('dist'), { recursive: true, force: true });

const bundles = await Promise.all([
  build({
    ...BUNDLE,
    entryPoints: ['apps/cli/src/main.ts'],
    outdir: 'dist/cli',
    platform: 'node',
    target: 'node24',
    // One chunk for each `import()`, so that a command loads only its own code.
    splitting: true,
    // The CommonJS libraries inside require Node's modules.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    plugins: [standIns],
  }),
  build({
    ...BUNDLE,
    entryPoints: ['packages/client/src/index.ts'],
    outdir: 'dist/client',
    platform: 'neutral',
    target: 'node20',
    // A peer dependency: the guard has to be the agent's own kind of `Signer`.
    external: ['@mysten/sui'],
  }),
]);

const tsc = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));
execFileSync(process.execPath, [tsc, '--project', inRoot('deploy/tsconfig.client.json')], {
  stdio: 'inherit',
});

cpSync(inRoot('apps/board/dist'), inRoot('dist/board'), { recursive: true });

const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync(inRoot('dist/NOTICES.md'), noticesFor(inputs));
