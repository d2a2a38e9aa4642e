import { constants, inflateRawSync } from 'node:zlib';
import { ZstdCompress, ZstdDecompress } from 'minizlib';
import { DICTIONARY } from './compression-dictionary.ts';
import { IntegrityError } from './errors.ts';

/** The first byte of compressed text, which names its dictionary. No stored text starts with it. */
const FORMAT = 2;
/** The format before it, which is only read. Its dictionary is the end of this one, and deflate counts back from the end. */
const DEFLATED = 1;
/** Every zstd frame begins with these, so they are not stored. */
const MAGIC = Buffer.of(0x28, 0xb5, 0x2f, 0xfd);
const SHORTEST_TO_COMPRESS = 100;
const ADDRESS = /^0x[0-9a-f]{64}/;
/** Stands for the address that a message's key begins with. Neither JSON nor a memory has this character. */
const OWN_ADDRESS = '\0';

const OPTIONS = { dictionary: DICTIONARY, flush: constants.ZSTD_e_end };
const WITHOUT_ID = { ...OPTIONS, params: { [constants.ZSTD_c_dictIDFlag]: 0 } };
const toFrame = reusing(() => new ZstdCompress(WITHOUT_ID));
const fromFrame = reusing(() => new ZstdDecompress(OPTIONS));

/** JSON or a memory as it is stored: a zstd frame, unless it is too short to gain by it. */
export function compress(text: string, key = ''): Buffer {
  if (text.length < SHORTEST_TO_COMPRESS) return Buffer.from(text);
  const address = ADDRESS.exec(key)?.[0];
  const frame = toFrame(Buffer.from(address ? text.replaceAll(address, OWN_ADDRESS) : text));
  return Buffer.concat([Buffer.of(FORMAT), frame.subarray(MAGIC.length)]);
}

/** The reverse of `compress`, under the same key. Text that was stored before there was compression passes through. */
export function decompress(stored: Uint8Array, key = ''): string {
  if (stored[0] !== FORMAT && stored[0] !== DEFLATED)
    return Buffer.from(stored.buffer, stored.byteOffset, stored.length).toString();
  try {
    if (stored[0] === DEFLATED)
      return inflateRawSync(stored.subarray(1), { dictionary: DICTIONARY }).toString();
    const text = fromFrame(Buffer.concat([MAGIC, stored.subarray(1)])).toString();
    return text.replaceAll(OWN_ADDRESS, ADDRESS.exec(key)?.[0] ?? '');
  } catch (cause) {
    throw new IntegrityError('Compressed text is damaged.', { cause });
  }
}

/** One stream for every frame. Node's one-shot calls read the dictionary anew each time, which takes five times as long. */
function reusing(open: () => ZstdCompress | ZstdDecompress): (input: Buffer) => Buffer {
  let stream: ZstdCompress | ZstdDecompress | undefined;
  const run = (input: Buffer): Buffer => {
    const used = stream ?? open();
    // Only a stream that has given its output is used again.
    stream = undefined;
    used.write(input);
    const output = used.read();
    if (!output) throw new Error('The frame does not end.');
    stream = used;
    return output;
  };
  return (input) => {
    try {
      return run(input);
    } catch {
      // A damaged frame before this one may have left the stream halfway.
      return run(input);
    }
  };
}
