import { program } from './program.ts';

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

async function fail(error: unknown): Promise<void> {
  const { explainFailure } = await import('./failure.ts');
  process.stderr.write(`${explainFailure(error)}\n`, () => process.exit(1));
}

process.once('uncaughtException', fail);
await program.parseAsync().catch(fail);
