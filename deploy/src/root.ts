import { join } from 'node:path';

/** A path in the repository. */
export function inRoot(...parts: string[]): string {
  return join(import.meta.dirname, '../..', ...parts);
}
