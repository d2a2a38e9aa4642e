import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { realpath, rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { isFileError, unwritableFile } from './file-errors.ts';

type Content = string | Uint8Array | AsyncIterable<string | Uint8Array>;

/**
 * Writes a file whole or not at all: it is drafted beside its place, and renamed once it is on disk.
 * A new file is for its owner alone, and one that is replaced keeps its permissions.
 */
export async function replaceFile(path: string, content: Content): Promise<void> {
  const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  const before = await stat(path).catch(() => undefined);
  try {
    // A device or a pipe, such as /dev/stdout, cannot be renamed over.
    if (before && !before.isFile()) return await pipeline(chunks, createWriteStream(path));
    const target = before ? await realpath(path) : path;
    const draft = `${target}.${randomUUID().slice(0, 8)}.part`;
    try {
      await pipeline(chunks, createWriteStream(draft, { mode: before?.mode ?? 0o600, flush: true }));
      await rename(draft, target);
    } finally {
      await rm(draft, { force: true });
    }
  } catch (error) {
    throw isFileError(error) ? unwritableFile(path, error) : error;
  }
}
