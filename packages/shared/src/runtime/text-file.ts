import { closeSync, openSync, readSync } from 'node:fs';
import { InputError } from '@shadowright/core';
import { unreadableFile } from './file-errors.ts';

const MAX_BYTES = 1_000_000;

/** A text file of up to 1 MB, without the byte order mark that Windows editors add, and with plain line ends. */
export function readTextFile(path: string, maxBytes = MAX_BYTES): string {
  try {
    const bytes = readUpTo(path, maxBytes + 1);
    if (bytes.length > maxBytes) throw new InputError(`it is larger than ${maxBytes / 1e6} MB`);
    // UTF-16 without a byte order mark is valid UTF-8, with a zero after each letter.
    if (bytes.includes(0)) throw new InputError('some of it is not UTF-8 text. Save it as UTF-8');
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw unreadableFile(path, error);
  }
}

/** By reading, since a pipe has no size to ask for. */
function readUpTo(path: string, limit: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(limit);
    let length = 0;
    for (let read = -1; read !== 0 && length < limit; length += read) {
      read = readSync(file, buffer, length, limit - length, null);
    }
    return buffer.subarray(0, length);
  } finally {
    closeSync(file);
  }
}
