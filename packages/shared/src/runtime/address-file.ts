import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Where a running instance leaves its URL for the commands. */
export function addressFile(dataDir: string): string {
  return join(dataDir, 'url');
}

export function recordAddress(dataDir: string, url: string): void {
  mkdirSync(dataDir, { recursive: true });
  writeFileSync(addressFile(dataDir), `${url}\n`);
}
