import { join } from 'node:path';
import { makeFolder } from './file-errors.ts';
import { replaceFile } from './replace-file.ts';

/** Where a running instance leaves its URL for the commands. */
export function addressFile(dataDir: string): string {
  return join(dataDir, 'url');
}

export async function recordAddress(dataDir: string, url: string): Promise<void> {
  makeFolder(dataDir);
  await replaceFile(addressFile(dataDir), `${url}\n`);
}
