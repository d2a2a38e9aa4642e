import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{apps,packages,deploy,tests}/**/*.test.ts'],
    setupFiles: ['tests/support/seed.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    maxWorkers: 2,
    // Node strips the types itself, so tests run the sources exactly as the product does.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});
