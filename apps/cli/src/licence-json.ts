import { statSync } from 'node:fs';
import { InputError, messageOf } from '@shadowright/core';
import { MAX_LICENCE_BYTES } from '@shadowright/memory/licence-file';
import { readTextFile } from '@shadowright/shared/settings';

/** An exported file as JSON, not yet checked. */
export function readLicenceJson(path: string): unknown {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LICENCE_BYTES) {
    throw new InputError(
      `${path} is larger than the ${MAX_LICENCE_BYTES / 2 ** 20} MiB that a licence may be.`,
    );
  }
  const text = readTextFile(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not the JSON that "shadowright export" writes: ${messageOf(error)}`);
  }
}
