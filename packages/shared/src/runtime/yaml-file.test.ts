import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../testing/index.ts';
import { withEnvFile } from './settings.ts';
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
