import { createReadStream } from 'node:fs';
import { InputError, messageOf } from '@shadowright/core';
import { unreadableFile } from '@shadowright/shared/settings';

/** Far above any transaction or history; it stops a file without line breaks from filling the memory. */
const MAX_LINE_CHARACTERS = 64_000_000;

/**
 * Gives each non-blank line of a JSON Lines file to `read`, and yields what that returns.
 * A line that is not JSON, or that `read` throws on, stops it with the file's name and the line's number.
 */
export async function* readJsonLines<T>(path: string, read: (json: unknown) => T): AsyncGenerator<T> {
  let number = 0;
  for await (const line of linesOf(path)) {
    number += 1;
    if (line.trim() === '') continue;
    if (line.trimStart().startsWith('[')) {
      throw new InputError(
        `${path}, line ${number}: this is a JSON array. Put one object on each line, as "jq -c '.[]'" does.`,
      );
    }
    let value: T;
    try {
      value = read(JSON.parse(line.trim()));
    } catch (error) {
      const cause =
        error instanceof SyntaxError
          ? `expected one JSON object a line (${error.message})`
          : messageOf(error);
      throw new InputError(`${path}, line ${number}: ${cause}`);
    }
    yield value;
  }
}

async function* linesOf(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let open = '';
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
      const lines = decoder.decode(chunk, { stream: true }).split(/\r\n|\n|\r(?!$)/);
      lines[0] = open + lines[0];
      open = lines.pop() ?? '';
      if (open.length > MAX_LINE_CHARACTERS) throw new Error('a line is longer than 64 million characters');
      yield* lines;
    }
    yield open + decoder.decode();
  } catch (error) {
    throw unreadableFile(path, error);
  }
}
