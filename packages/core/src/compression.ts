import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { DICTIONARY } from './compression-dictionary.ts';
import { IntegrityError } from './errors.ts';

/** The first byte of compressed text, which names its dictionary. JSON never starts with it. */
const FORMAT = 1;
const SHORTEST_TO_COMPRESS = 160;
const ADDRESS_LENGTH = 66;
const reused = Buffer.from(' '.repeat(ADDRESS_LENGTH) + DICTIONARY);

/** A message's key begins with its wallet's address, which its text repeats. zlib copies the dictionary at once. */
function dictionaryFor(key: string): Buffer {
  reused.write(key.padEnd(ADDRESS_LENGTH), 0, ADDRESS_LENGTH, 'latin1');
  return reused;
}

/** JSON text as it is stored: deflated, unless it is too short to gain by it. */
export function compress(json: string, key = ''): Buffer {
  if (json.length < SHORTEST_TO_COMPRESS) return Buffer.from(json);
  const dictionary = dictionaryFor(key);
  // Small tables, since setting them up is most of the work for a text of this size.
  const deflated = deflateRawSync(json, { dictionary, memLevel: 5, windowBits: 14, chunkSize: 2048 });
  return Buffer.concat([Buffer.of(FORMAT), deflated]);
}

/** The reverse of `compress`, under the same key. Text that was stored before there was compression passes through. */
export function decompress(stored: Uint8Array, key = ''): string {
  if (stored[0] !== FORMAT) return Buffer.from(stored.buffer, stored.byteOffset, stored.length).toString();
  try {
    return inflateRawSync(stored.subarray(1), { dictionary: dictionaryFor(key), chunkSize: 4000 }).toString();
  } catch (cause) {
    throw new IntegrityError('Compressed text is damaged.', { cause });
  }
}
