import { createReadStream, statSync } from 'node:fs';
import { InputError } from '@shadowright/core';
import { LICENCE_LIMITS, type Licence, parseLicence, readLicenceJson } from '@shadowright/memory/portable';
import { unreadableFile } from '@shadowright/shared/settings';

/** An exported file, within the limits and of the right shape, but not yet verified. */
export async function readLicenceFile(path: string): Promise<Licence> {
  try {
    if (statSync(path).size > LICENCE_LIMITS.bytes)
      throw new InputError(
        `It is larger than the ${LICENCE_LIMITS.bytes / 2 ** 30} GiB that a licence may be.`,
      );
    return parseLicence(await readLicenceJson(textOf(path)));
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`${path}: ${error.message}`)
      : unreadableFile(path, error);
  }
}

async function* textOf(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  for await (const chunk of createReadStream(path)) yield decoder.decode(chunk, { stream: true });
}
