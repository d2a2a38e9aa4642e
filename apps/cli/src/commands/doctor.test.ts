import { startSandbox } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { runCli } from '../../../../tests/support/processes.ts';

it('tries the gateway and Walrus for real when asked, and prints no key or address', async () => {
  const sandbox = await startSandbox();
  onTestFinished(() => sandbox.stop());
  const env = { ...sandbox.env, DATA_DIR: scratchFolder(), PORT: '1' };
  const { code, stdout } = await runCli(['doctor', '--live', '--walrus'], env);
  expect(stdout).toMatch(/✓ Aliased listings.*✓ Simulation.*✓ Price.*✓ Stream.*recall/is);
  expect(code, stdout).toBe(0);
  for (const secret of [env.TATUM_API_KEY, env.MEMWAL_PRIVATE_KEY]) expect(stdout).not.toContain(secret);
  expect(stdout).not.toMatch(/0x[0-9a-f]{64}|[\w-]{43}/);
});
