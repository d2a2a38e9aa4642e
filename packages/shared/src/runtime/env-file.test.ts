import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { scratchFolder } from '../testing/index.ts';
import { readEnvFile } from './env-file.ts';

function read(content, folder = scratchFolder()) {
  writeFileSync(join(folder, '.env'), content);
  return readEnvFile(join(folder, '.env'));
}
const utf16 = (text) => Buffer.from(text, 'utf16le');

it('reads the forms that people write', () => {
  const text =
    '\uFEFF# Mine\r\n\r\n  # POLICY_FILE=old.yaml\nexport A=1\n B = two words # why\nC="x # y" # z\nD=\'l1\nl2\'\nE=\nPOLICY_FILE=p.yaml';
  expect(read(text)).toEqual({
    A: '1',
    B: 'two words',
    C: 'x # y',
    D: 'l1\nl2',
    E: '',
    POLICY_FILE: 'p.yaml',
  });
});

it.each([
  ['a colon', 'PORT=1\nPOLICY_FILE: p.yaml\n', /line 2: expected NAME=value/],
  ['no equals sign', 'POLICY_FILE p.yaml\nPORT=1', /line 1: expected NAME=value/],
  ["a shell's syntax", 'set POLICY_FILE=p.yaml', /line 1: expected NAME=value/],
  ['a quoted line', '"POLICY_FILE=p.yaml"', /line 1: expected NAME=value/],
  ['an open quote', 'A="x\nPOLICY_FILE=p.yaml\nB="y"', /line 1: expected NAME=value/],
  ['a second byte order mark', 'A=1\n\uFEFFPOLICY_FILE=p.yaml', /line 2: expected NAME=value/],
  [
    'a line in UTF-16',
    Buffer.concat([Buffer.from('A=1\n'), utf16('POLICY_FILE=p.yaml\r\n')]),
    /Save it as UTF-8/,
  ],
  ['lower case', 'policy_file=p.yaml', /Write POLICY_FILE/],
  ['swapped letters', 'POLICY_FLIE=p.yaml', /Write POLICY_FILE/],
  ['a line appended to a value', 'HOST=herePOLICY_FILE=p.yaml', /line of its own/],
  ['a line appended to a comment', '# The end.POLICY_FILE=p.yaml', /line of its own/],
  ['a blank that follows a value', 'POLICY_FILE=p.yaml\n\nPOLICY_FILE=', /line 3: this empties POLICY_FILE/],
])('refuses %s', (_, content, message) => {
  expect(() => read(content)).toThrow(message);
});

it('keeps a key out of its message', () => {
  expect(() => read('TATUM_API_KEY: t-secret')).toThrow(/^(?!.*t-secret)/);
});

it('never loses the policy in silence, whatever stands around its line', () => {
  const folder = scratchFolder();
  const noise = fc.string({ unit: fc.constantFrom(...'A_=#"\'` \t\n\\:x'), maxLength: 12 });
  fc.assert(
    fc.property(noise, noise, (before, after) => {
      let found;
      try {
        found = read(`${before}\nPOLICY_FILE=p.yaml\n${after}`, folder).POLICY_FILE;
      } catch (error) {
        return error.name === 'InputError';
      }
      return found === 'p.yaml';
    }),
    { numRuns: 1000 },
  );
});
