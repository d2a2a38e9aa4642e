import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../testing/index.ts';
import { replaceFile } from './replace-file.ts';

function earlierFile() {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'file'), 'earlier');
  return { folder, path: join(folder, 'file') };
}

it('keeps the earlier file, and no draft, when writing fails halfway', async () => {
  const { folder, path } = earlierFile();
  async function* untilTheDiskIsFull() {
    yield 'half';
    throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', syscall: 'write' });
  }
  await expect(replaceFile(path, untilTheDiskIsFull())).rejects.toThrow(
    `Cannot write ${path}: the disk is full.`,
  );
  expect([readFileSync(path, 'utf8'), readdirSync(folder)]).toEqual(['earlier', ['file']]);
});

it("writes through a link, and keeps the file's permissions", async () => {
  const { folder, path } = earlierFile();
  chmodSync(path, 0o640);
  symlinkSync(path, join(folder, 'link'));
  await replaceFile(join(folder, 'link'), 'later');
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['later', 0o640]);
});
