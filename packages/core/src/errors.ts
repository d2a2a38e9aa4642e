import type { z } from 'zod';

/** A fault in what a person gave us. Its message names the cause, and is shown without a stack. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Stored facts contradict each other or their signatures. Trying again cannot help. */
export class IntegrityError extends Error {
  override name = 'IntegrityError';
}

/** One line that names the place and the cause of the first few problems. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
