import { mkdirSync } from 'node:fs';
import { InputError, messageOf } from '@shadowright/core';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is not a folder',
  EACCES: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would be larger than the system allows',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8',
};

export function isFileError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}

export function unreadableFile(path: string, error: unknown): InputError {
  return new InputError(`Cannot read ${path}: ${causeOf(error, CAUSES)}.`);
}

export function unwritableFile(path: string, error: unknown): InputError {
  const cause = causeOf(error, { ...CAUSES, ENOENT: 'its folder does not exist' });
  return new InputError(`Cannot write ${path}: ${cause}.`);
}

/** A folder for its owner alone. */
export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw unwritableFile(path, error);
  }
}

function causeOf(error: unknown, causes: Record<string, string>): string {
  return causes[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}
