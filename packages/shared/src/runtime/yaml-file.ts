import { InputError, messageOf } from '@shadowright/core';
import { Lexer, Parser, parse, type Tags } from 'yaml';
import { readTextFile } from './text-file.ts';

/** About 4,000 wallets with a rule each. The parser needs a kilobyte for each token, and recurses into each level. */
const MAX_TOKENS = 100_000;
const MAX_DEPTH = 20;

/** Sui addresses look like hex numbers, and must stay text even without quotes. */
const withoutHexNumbers = (tags: Tags): Tags =>
  tags.filter((tag) => typeof tag === 'string' || tag.format !== 'HEX');

/** Reads YAML, and so also JSON. An empty file is refused: it is more likely a slip than a wish for the defaults. */
export function readYamlFile(path: string): unknown {
  const text = readTextFile(path);
  refuseOversized(path, text);
  let content: unknown;
  try {
    content = parse(text, { customTags: withoutHexNumbers });
  } catch (error) {
    throw new InputError(`${path} is not valid YAML or JSON: ${messageOf(error).split(':\n')[0]}.`);
  }
  if (content === null) throw new InputError(`${path} is empty. For the defaults, write {} in it.`);
  return content;
}

function refuseOversized(path: string, text: string): void {
  const parser = new Parser();
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (parser.stack.length > MAX_DEPTH)
      throw new InputError(`${path} is nested more than ${MAX_DEPTH} deep.`);
    if (++tokens > MAX_TOKENS) {
      throw new InputError(`${path} has too many entries: more than ${MAX_TOKENS} words and signs.`);
    }
  }
}
