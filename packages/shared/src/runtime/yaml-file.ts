import { InputError, messageOf } from '@shadowright/core';
import { parse, type Tags } from 'yaml';
import { readTextFile } from './settings.ts';

/** Sui addresses look like hex numbers, and must stay text even without quotes. */
const withoutHexNumbers = (tags: Tags): Tags =>
  tags.filter((tag) => typeof tag === 'string' || tag.format !== 'HEX');

/** Reads YAML, and so also JSON. An empty file is an empty object. */
export function readYamlFile(path: string): unknown {
  const text = readTextFile(path);
  try {
    return parse(text, { customTags: withoutHexNumbers }) ?? {};
  } catch (error) {
    throw new InputError(`${path} is not valid YAML or JSON: ${messageOf(error).split(':\n')[0]}.`);
  }
}
