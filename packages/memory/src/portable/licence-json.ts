import { UnavailableError } from '@shadowright/bus/transport';
import { InputError, messageOf, plainText } from '@shadowright/core';
import { JSONParser, type ParsedElementInfo, TokenType } from '@streamparser/json';
import { PackedHistory } from '../packed-history.ts';

const MIB = 2 ** 20;
const WRITE_CHARACTERS = 32 * 1024;

export const LICENCE_LIMITS = {
  memories: 1_000_000,
  bytes: 4096 * MIB,
  packedBytes: 512 * MIB,
  /** For each memory, and for the other fields together. */
  partBytes: 2 * MIB,
  /** In the other fields. */
  values: 20_000,
  depth: 16,
};

type Parts<T> = AsyncIterable<T> | Iterable<T>;

/** A licence as one JSON document, a part at a time, with a memory on each line. */
export async function* writeLicenceJson(header: object, texts: Parts<string>): AsyncGenerator<string> {
  let part = `${JSON.stringify(header).slice(0, -1)},"memories":[`;
  let separator = '\n';
  for await (const text of texts) {
    part += separator + JSON.stringify(text);
    separator = ',\n';
    if (part.length < WRITE_CHARACTERS) continue;
    yield part;
    part = '';
  }
  yield `${part}\n]}\n`;
}

/**
 * Parses a document that is a licence, or holds one under the key `within`, and stops at the first limit that it
 * passes. The result is as `JSON.parse` would give it, but its `memories` are a `PackedHistory`. Nothing is verified.
 */
export async function readLicenceJson(chunks: Parts<Uint8Array | string>, within?: string): Promise<unknown> {
  const path = within ? [within, 'memories'] : ['memories'];
  const history = new PackedHistory();
  const parser = new JSONParser({ stringBufferSize: 64 * 1024, separator: '' });
  const documents: unknown[] = [];
  let [bytes, bytesAtLastMemory, depth, values] = [0, 0, 0, 0];

  parser.onToken = ({ token }) => {
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth -= 1;
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth += 1;
    if (depth > LICENCE_LIMITS.depth) throw pastLimit(`it is nested more than ${LICENCE_LIMITS.depth} deep`);
  };
  parser.onValue = ({ value, key, parent, stack }: ParsedElementInfo) => {
    const keys = [...stack.slice(1).map((level) => level.key), key];
    const isUnderPath = path.every((name, index) => keys[index] === name);
    if (isUnderPath && keys.length === path.length + 1 && Array.isArray(parent)) {
      if (typeof value !== 'string')
        throw new InputError(`The licence is malformed. Memory ${history.count + 1} is not text.`);
      history.add(parent.pop() as string);
      bytesAtLastMemory = bytes;
      if (history.count > LICENCE_LIMITS.memories)
        throw pastLimit(`it has more than ${LICENCE_LIMITS.memories} memories`);
    } else if (++values > LICENCE_LIMITS.values) {
      throw pastLimit(`it has more than ${LICENCE_LIMITS.values} values besides its memories`);
    } else if (isUnderPath && keys.length === path.length && Array.isArray(value)) {
      Object.assign(parent ?? {}, { memories: history });
    } else if (stack.length === 0 && documents.push(value) > 1) {
      throw new InputError('The licence is malformed. More follows its end.');
    }
  };

  for await (const chunk of chunks) {
    bytes += Buffer.byteLength(chunk);
    asJson(() => parser.write(chunk));
    if (bytes - bytesAtLastMemory > LICENCE_LIMITS.partBytes)
      throw pastLimit(`a memory or another field is larger than ${LICENCE_LIMITS.partBytes / MIB} MiB`);
    if (bytes > LICENCE_LIMITS.bytes || history.packedBytes > LICENCE_LIMITS.packedBytes)
      throw pastLimit(
        `it is larger than ${LICENCE_LIMITS.bytes / MIB} MiB, or ${LICENCE_LIMITS.packedBytes / MIB} MiB compressed`,
      );
  }
  if (depth > 0) throw new InputError('The licence is cut short: its JSON does not end.');
  return documents[0];
}

function asJson(parse: () => void): void {
  try {
    parse();
  } catch (error) {
    if (error instanceof InputError || error instanceof UnavailableError) throw error;
    throw new InputError(
      `This is not the JSON that "shadowright export" writes: ${plainText(messageOf(error).slice(0, 200))}`,
    );
  }
}

function pastLimit(cause: string): InputError {
  return new InputError(`This cannot be read as a licence: ${cause}.`);
}
