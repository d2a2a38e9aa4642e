import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, timeSchema } from '@shadowright/core';
import { readTextFile } from '@shadowright/shared/settings';
import { z } from 'zod';

const journalSchema = z.object({
  version: z.literal(1),
  seed: z.int(),
  /** Each time that the sandbox started. */
  starts: z.tuple([timeSchema], timeSchema),
  /** Transactions that came from outside, in the order that they landed. */
  executed: z.array(z.object({ checkpoint: z.int(), bytes: z.base64() })),
});

/** With the present time, all that it takes to make the same chain again. */
export type Journal = z.infer<typeof journalSchema>;

export function readJournal(path: string): Journal | undefined {
  if (!existsSync(path)) return undefined;
  const text = readTextFile(path);
  try {
    return journalSchema.parse(JSON.parse(text));
  } catch {
    throw cannotContinue(path, 'it is damaged, or from another version');
  }
}

export function writeJournal(path: string, journal: Journal): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, JSON.stringify(journal), { flush: true });
  renameSync(`${path}.new`, path);
}

export function cannotContinue(path: string, cause: string): InputError {
  return new InputError(
    `Cannot continue the sandbox's chain from ${path}: ${cause}. Delete ${dirname(path)} to start afresh.`,
  );
}
