import { InputError, messageOf } from '@shadowright/core';
import { parse, type Tags } from 'yaml';
import { readTextFile } from './settings.ts';

/** Sui addresses look like hex numbers, and must stay text even without quotes. */
const withoutHexNumbers = (tags: Tags): Tags =>
  tags.filter((tag) => typeof tag === 'string' || tag.format !== 'HEX');

/** Reads YAML, and so also JSON. An empty file is refused: it is more likely a slip than a wish for the defaults. */
export function readYamlFile(path: string): unknown {
  const text = readTextFile(path);
  let content: unknown;
  try {
    content = parse(text, { customTags: withoutHexNumbers });
  } catch (error) {
    throw new InputError(`${path} is not valid YAML or JSON: ${messageOf(error).split(':\n')[0]}.`);
  }
  if (content === null) throw new InputError(`${path} is empty. For the defaults, write {} in it.`);
  return content;
}
