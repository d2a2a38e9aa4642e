import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startSandbox, syntheticKeypair } from '@shadowright/sandbox';
import { noNats, runForTest, scratchFolder, startNats } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { busyOwner, ROUTINES } from './support/busy-owner.ts';
import { addAgent } from './support/callers.ts';
import { ROOT, runScript, startScript } from './support/processes.ts';
import { LOOP, startWorld } from './support/world.ts';

/** The example, in a package whose exports are the sources. The install tests run it from the packed product. */
function fromSources(example) {
  const folder = scratchFolder();
  const exports = {
    './client': './packages/client/src/index.ts',
    './testing': './packages/testing/src/index.ts',
  };
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ name: 'shadowright', type: 'module', exports }),
  );
  for (const name of ['packages', 'node_modules']) symlinkSync(join(ROOT, name), join(folder, name));
  mkdirSync(join(folder, 'examples'));
  cpSync(join(ROOT, 'examples', example), join(folder, 'examples', example));
  return join(folder, 'examples', example);
}

it.skipIf(noNats)('the subscriber hears of licences', async () => {
  const [nats, sandbox] = await Promise.all([
    startNats(),
    startSandbox({ roles: ['routine'], population: { size: 0 } }),
  ]);
  onTestFinished(() => Promise.all([nats.stop(), sandbox.stop()]));
  const subscriber = startScript(join(ROOT, 'examples/nats-subscriber.ts'), [], { NATS_URL: nats.url });
  onTestFinished(() => subscriber.end());
  await expect.poll(() => subscriber.lines).toHaveLength(1);

  await runForTest(LOOP, { env: { ...sandbox.env, NATS_URL: nats.url } });
  await expect
    .poll(() => subscriber.lines)
    .toContain(`${sandbox.wallets[0].address} earned its transfer licence`);
});

it('the agent does a chore of three steps, once', async () => {
  const world = await startWorld();
  const owner = await busyOwner(world, 'owner', [ROUTINES.rewards], { days: 50, unrelatedEvery: 10 });
  await owner.handOverAll();
  world.clock.advance((await owner.agenda())[0].dueAt - world.clock.now());
  const env = {
    SHADOWRIGHT_URL: world.url,
    SHADOWRIGHT_TOKEN: (await addAgent(world.call, owner.address)).token,
    SUI_PRIVATE_KEY: syntheticKeypair('owner').getSecretKey(),
  };
  const agent = () => runScript(fromSources('agent.js'), [], env);
  expect(await agent()).toMatchObject({
    stderr: '',
    stdout: expect.stringMatching(/^Done: claim.*\nDone: unstake.*\nDone: send.*\nNext due: /),
  });
  expect((await agent()).stdout).toMatch(/^Next due: /);
});

it('the simulated agent pays six rents', async () => {
  const { code, stdout } = await runScript(fromSources('simulated-months.js'), []);
  expect([code, stdout.match(/^2028-\d\d-01(?=: send USDC)/gm)?.length]).toEqual([0, 6]);
});
