import { readFileSync } from 'node:fs';
import type { Reporter } from 'vitest/node';
import { noRealData } from './data.ts';

/** In CI, a test that was skipped for want of a program fails the run. The real data is optional everywhere. */
export const failOnSkip: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules
      .filter(({ moduleId }) => !(noRealData && readFileSync(moduleId, 'utf8').includes('noRealData')))
      .flatMap(({ children }) => [...children.allTests('skipped')]);
    for (const { fullName } of skipped) console.error(`Skipped, which CI does not accept: ${fullName}`);
    if (skipped.length > 0) process.exitCode = 1;
  },
};
