import { build } from 'rolldown';
import { dts } from 'rolldown-plugin-dts';
import { inRoot } from '../root.ts';

/** Writes `dist/<name>/index.d.ts` for each of these packages: one file that needs no workspace package. */
export async function writeDeclarations(...names: string[]): Promise<void> {
  for (const name of names) {
    await build({
      cwd: inRoot(),
      input: `packages/${name}/src/index.ts`,
      // A library that the types turn out to need must be a dependency of the package, as the install test checks.
      external: (id) => !/^(\.|\/|[A-Za-z]:|packages\/|@shadowright\/)/.test(id),
      checks: { bundlerTimings: false },
      treeshake: { moduleSideEffects: false },
      plugins: [
        dts({
          dtsOnly: true,
          tsconfig: inRoot('tsconfig.json'),
          tsc: { eager: true },
          compilerOptions: { noCheck: true },
        }),
      ],
      output: { dir: inRoot('dist', name) },
    });
  }
}
