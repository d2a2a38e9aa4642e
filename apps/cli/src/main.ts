import { program } from './program.ts';

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  const { explainFailure } = await import('./failure.ts');
  process.stderr.write(`${explainFailure(error)}\n`, () => process.exit(1));
}
