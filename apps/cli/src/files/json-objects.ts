import { InputError } from '@shadowright/core';

/** Far above any transaction, page or history. They stop a damaged file from filling the memory. */
export const MAX_CHARACTERS = 64_000_000;
const MAX_DEPTH = 1000;

/**
 * Finds where each object starts and ends, in a file that is given line by line. Objects may span lines, share one,
 * or be the elements of an array. Their text is left for `JSON.parse` to judge.
 */
export class JsonObjects {
  #pending = '';
  #depth = 0;
  #arrays = 0;

  /** Whether an object has begun and not ended. */
  get isOpen(): boolean {
    return this.#depth > 0;
  }

  /** The text of each object that ends on this line. */
  *endingIn(line: string): Generator<string> {
    let start = 0;
    let inString = false;
    for (let at = 0; at < line.length; at++) {
      const character = line.charAt(at);
      if (inString) {
        if (character === '\\') at++;
        else inString = character !== '"';
      } else if (this.#depth === 0 && character !== '{') {
        this.#between(character);
      } else if (character === '{' || character === '[') {
        if (this.#depth === 0) start = at;
        if (++this.#depth > MAX_DEPTH) throw new InputError(`it nests deeper than ${MAX_DEPTH} levels`);
      } else if ((character === '}' || character === ']') && --this.#depth === 0) {
        yield this.#pending + line.slice(start, at + 1);
        this.#pending = '';
      } else {
        inString = character === '"';
      }
    }
    if (inString) throw new InputError('it is cut short, in the middle of a string');
    if (this.#depth > 0) this.#pending += `${line.slice(start)}\n`;
    if (this.#pending.length > MAX_CHARACTERS)
      throw new InputError('it is longer than 64 million characters');
  }

  end(): void {
    if (this.#depth > 0 || this.#arrays > 0)
      throw new InputError('it is cut short: a bracket is never closed');
  }

  #between(character: string): void {
    if (character === '[') this.#arrays++;
    else if (character === ']' && this.#arrays > 0) this.#arrays--;
    else if (character !== ',' && character.trim() !== '')
      throw new InputError(`expected a JSON object, and found ${JSON.stringify(character)}`);
  }
}
