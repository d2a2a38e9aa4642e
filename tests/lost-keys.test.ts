import { chmodSync, cpSync, existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runForTest, scratchFolder } from '@shadowright/shared/testing';
import { describe, expect, it } from 'vitest';
import { ROOT, runCli } from './support/processes.ts';
import { CHORE, LOOP, startWorld } from './support/world.ts';

/** The data folder of an instance that has sealed predictions, and has stopped. */
async function usedFolder() {
  const DATA_DIR = scratchFolder();
  const world = await startWorld({ env: { DATA_DIR } });
  await world.owner('owner', () => CHORE, { rounds: 2 });
  await world.stop();
  return {
    DATA_DIR,
    key: (name = '') => join(DATA_DIR, 'keys', name),
    start: () => runForTest(LOOP, { env: world.settings }),
  };
}

const failuresOf = async (DATA_DIR) =>
  JSON.parse((await runCli(['doctor', '--json'], { DATA_DIR, PORT: '1' })).stdout).findings.filter(
    ({ ok }) => !ok,
  );

describe('a key that is lost', () => {
  it('stops the start and fails the doctor, until it is put back', async () => {
    const { DATA_DIR, key, start } = await usedFolder();
    for (const name of ['seal-secret', 'seal-signing', 'grant-signing', 'licence-signing']) {
      renameSync(key(name), key('elsewhere.txt'));
      await expect(start()).rejects.toThrow(`${name} is missing`);
      if (name === 'seal-secret') expect(await failuresOf(DATA_DIR)).toMatchObject([{ title: 'Keys' }]);
      expect(existsSync(key(name))).toBe(false);
      renameSync(key('elsewhere.txt'), key(name));
    }
    rmSync(key('owner-token'));
    await start();
    expect(existsSync(key('owner-token'))).toBe(true);
  });

  it('is noticed from the bus, when it was replaced or its whole folder is gone', async () => {
    const { key, start } = await usedFolder();
    writeFileSync(key('seal-secret'), '11'.repeat(32));
    await expect(start()).rejects.toThrow(/not the keys that the stored data was sealed with/);
    rmSync(key(), { recursive: true });
    await expect(start()).rejects.toThrow(/seal-signing is missing/);
  });

  it("is not made anew over a service's copy", async () => {
    const [KEYS_DIR, holders] = [scratchFolder(), scratchFolder()];
    const secrets = () => runCli(['secrets', join(ROOT, 'deploy/nats/access.yaml'), holders], { KEYS_DIR });
    await secrets();
    rmSync(KEYS_DIR, { recursive: true });
    expect((await secrets()).stderr).toMatch(/is missing. Copy it back from/);
    for (const holder of ['observer', 'predictor', 'judge', 'permits', 'scout'])
      cpSync(join(holders, holder), KEYS_DIR, { recursive: true });
    expect((await secrets()).code).toBe(0);
  });
});

it('fails the doctor on a data folder that is read-only', async () => {
  const folder = scratchFolder();
  chmodSync(folder, 0o555);
  expect(await failuresOf(folder)).toContainEqual({
    ok: false,
    title: 'Bus',
    detail: expect.stringContaining(`Cannot write ${folder}`),
  });
});
