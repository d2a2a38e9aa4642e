import { existsSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { copyDatabase, EmbeddedTransport, lockDatabase } from '@shadowright/bus/embedded';
import { InputError } from '@shadowright/core';
import { makeFolder, type ProcessSettings } from '@shadowright/shared/settings';
import { type BusCopy, markAsBackup } from './bus-copy.ts';

export function embeddedCopy({ databaseFile, networkDir }: ProcessSettings): BusCopy {
  const copyIn = (folder: string): string => join(folder, basename(databaseFile));
  return {
    kind: 'embedded',

    async save(folder) {
      if (!existsSync(databaseFile))
        throw new InputError(`There is nothing to back up: ${databaseFile} does not exist.`);
      copyDatabase(databaseFile, copyIn(folder));
      // The mark is in the copy itself, so it holds even if someone puts the file back by hand.
      const copy = new EmbeddedTransport(copyIn(folder));
      await markAsBackup(copy).finally(() => copy.close());
      rmSync(`${copyIn(folder)}.lock`);
    },

    async restore(folder, aside) {
      if (!existsSync(copyIn(folder)))
        throw new InputError(`The backup is incomplete: ${copyIn(folder)} is missing.`);
      makeFolder(networkDir);
      using _lock = lockDatabase(databaseFile);
      const draft = `${databaseFile}.part`;
      rmSync(draft, { force: true });
      copyDatabase(copyIn(folder), draft);
      for (const file of ['', '-wal', '-shm'].map((suffix) => databaseFile + suffix).filter(existsSync)) {
        makeFolder(aside);
        renameSync(file, join(aside, basename(file)));
      }
      renameSync(draft, databaseFile);
    },
  };
}
