import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Running, type RunOptions, runServices } from '../runtime/run.ts';
import type { Service } from '../runtime/service.ts';

/** A folder that is removed when the test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'shadowright-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs services on a free loopback port and the sandbox network, until the test ends. With none, it gives a bus. */
export async function runForTest(
  services: readonly Service[],
  options: Partial<RunOptions> = {},
): Promise<Running> {
  const env = {
    SUI_NETWORK: 'sandbox',
    PORT: '0',
    LOG_LEVEL: process.env.LOG_LEVEL ?? 'silent',
    DATA_DIR: options.env?.DATA_DIR ?? scratchFolder(),
    ...options.env,
  };
  const running = await runServices(services, { ...options, env });
  onTestFinished(() => running.stop());
  return running;
}
