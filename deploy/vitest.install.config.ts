import { defineConfig } from 'vitest/config';
import base from '../vitest.config.ts';

// These tests install from the registry and build, so `npm test` leaves them to `npm run test:install`.
export default defineConfig({
  test: { ...base.test, include: ['deploy/install/*.e2e.ts'], testTimeout: 180_000, hookTimeout: 900_000 },
});
