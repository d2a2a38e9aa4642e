import { defineConfig } from 'vitest/config';
import { failOnSkip } from './tests/support/fail-on-skip.ts';
import { SlowestFirst } from './tests/support/slowest-first.ts';

export default defineConfig({
  test: {
    include: ['{apps,packages,deploy,tests}/**/*.test.ts'],
    setupFiles: ['tests/support/seed.ts'],
    reporters: ['default', ...(process.env.FAIL_ON_SKIP ? [failOnSkip] : [])],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    // One more than the cores that CI has, since many tests mostly wait.
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
    // No test changes a module, so files can share what is loaded.
    isolate: false,
    // Node strips the types itself, so tests run the sources exactly as the product does.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});
