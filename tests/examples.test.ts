import { join } from 'node:path';
import { startSandbox } from '@shadowright/sandbox';
import { noNats, runForTest, startNats } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { apiOf } from './support/permits.ts';
import { ROOT, runScript, startScript } from './support/processes.ts';
import { LOOP } from './support/world.ts';

it.skipIf(noNats)('the subscriber hears of licences, and the guarded agent does the chore once', async () => {
  const [nats, sandbox] = await Promise.all([startNats(), startSandbox()]);
  onTestFinished(() => Promise.all([nats.stop(), sandbox.stop()]));
  const subscriber = startScript(join(ROOT, 'examples/nats-subscriber.ts'), [], { NATS_URL: nats.url });
  onTestFinished(() => subscriber.end());
  await expect.poll(() => subscriber.lines).toHaveLength(1);

  const { address } = sandbox.wallets.find(({ name }) => name === 'Synthetic routine');
  const running = await runForTest(LOOP, { env: { ...sandbox.env, NATS_URL: nats.url, WATCH: address } });
  const call = apiOf(running);
  await expect.poll(() => subscriber.lines).toContain(`${address} earned its transfer licence`);
  await expect
    .poll(async () => (await call('GET', `/v1/wallets/${address}/board`)).body.progress.phase)
    .toBe('live');

  const { token } = (await call('POST', `/v1/wallets/${address}/agents`, { body: { name: 'Example' } })).body;
  const env = { ...sandbox.env, SHADOWRIGHT_URL: running.url, SHADOWRIGHT_TOKEN: token };
  const agent = () => runScript(join(ROOT, 'examples/guarded-agent.ts'), [], env);
  expect(await agent()).toMatchObject({
    stderr: '',
    stdout: expect.stringMatching(/^claim: allowed.*\nredeem: allowed.*\nsend: allowed/),
  });
  expect((await agent()).stdout).toMatch(/^Left to the owner.*It is due in 3 days/);
});
