import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../testing/index.ts';
import { withEnvFile } from './env-file.ts';
import { readYamlFile } from './yaml-file.ts';

it.each(['\n', '\r\n', '\r'])('reads the same settings from lines that end in %j', (lineEnd) => {
  const saved = (...lines) => {
    const path = join(scratchFolder(), 'file');
    writeFileSync(path, ['# Mine', ...lines, ''].join(lineEnd));
    return path;
  };
  expect(readYamlFile(saved('claim:', '  never: true'))).toEqual({ claim: { never: true } });
  expect(withEnvFile(saved('PORT=1', 'HOST=here'), {})).toEqual({ PORT: '1', HOST: 'here' });
});

it.each([
  ['ten megabytes', 'a: 1\n'.repeat(2_000_000), /larger than 1 MB/],
  ['too many entries', `[${'0,'.repeat(300_000)}]`, /too many entries/],
  ['nested brackets', '['.repeat(100_000), /nested more than 20 deep/],
  ['nested dashes', '- '.repeat(100_000), /nested more than 20 deep/],
  [
    'nested indents',
    Array.from({ length: 500 }, (_, depth) => `${' '.repeat(depth)}a:`).join('\n'),
    /nested more/,
  ],
])('refuses %s before parsing', (_, content, message) => {
  const path = join(scratchFolder(), 'file');
  writeFileSync(path, content);
  expect(() => readYamlFile(path)).toThrow(message);
});
