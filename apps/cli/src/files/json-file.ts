import { createReadStream } from 'node:fs';
import { InputError, messageOf } from '@shadowright/core';
import { unreadableFile } from '@shadowright/shared/settings';
import { JsonObjects, MAX_CHARACTERS } from './json-objects.ts';

/** A line that is no longer is tried as it stands, which is quicker than looking for its end. */
const SHORT_LINE = 1_000_000;

/**
 * Gives each object of a file to `read`, and yields what that returns. The file may be JSON Lines, an array, or
 * objects that are printed over many lines. What is not JSON, or what `read` throws on, stops it with the file's name
 * and the line on which the object starts.
 */
export async function* readJsonObjects<T>(path: string, read: (json: unknown) => T): AsyncGenerator<T> {
  const objects = new JsonObjects();
  let number = 0;
  let startsAt = 1;
  const located = (error: unknown): InputError => {
    const cause = error instanceof SyntaxError ? `it is not JSON (${error.message})` : messageOf(error);
    return new InputError(`${path}, line ${startsAt}: ${cause}`);
  };
  for await (const line of linesOf(path)) {
    number += 1;
    if (!objects.isOpen && line.trim() !== '') startsAt = number;
    try {
      const whole = objects.isOpen ? undefined : wholeObject(line);
      if (whole) yield read(whole);
      else for (const text of objects.endingIn(line)) yield read(JSON.parse(text));
    } catch (error) {
      throw located(error);
    }
  }
  try {
    objects.end();
  } catch (error) {
    throw located(error);
  }
}

function wholeObject(line: string): object | undefined {
  if (line.length > SHORT_LINE || !line.startsWith('{') || !line.endsWith('}')) return undefined;
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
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
      if (open.length > MAX_CHARACTERS) throw new Error('a line is longer than 64 million characters');
      yield* lines;
    }
    yield open + decoder.decode();
  } catch (error) {
    throw unreadableFile(path, error);
  }
}
