import { addPopulation, sitting } from '@shadowright/sandbox';
import { scout } from '@shadowright/scout';
import { expect, it } from 'vitest';
import { startPermits } from '../../../../tests/support/permits.ts';
import { LOOP, startWorld } from '../../../../tests/support/world.ts';

it('starts a run, ranks the people first, and marks the one that is then watched', async () => {
  const { call, chain } = await startWorld({ services: [...LOOP, scout] });
  addPopulation(chain, { size: 8, people: 2, newcomers: 1 });
  const report = async (query = '') => (await call('GET', `/v1/scout${query}`)).body;
  expect(await report()).toEqual({ run: null, findings: [] });

  expect((await call('POST', '/v1/scout', { body: { watch: 1 } })).body.run).toMatchObject({
    creditBudget: 400,
  });
  await expect.poll(async () => (await report()).run.state).toBe('done');
  const { findings } = await report();
  expect(findings.map(({ verdict }) => verdict)).toEqual([
    'human',
    'human',
    'unsure',
    ...Array(5).fill('bot'),
  ]);
  expect(findings[0].score).toBeGreaterThanOrEqual(findings[1].score);
  await expect
    .poll(async () => (await report()).findings.filter(({ watched }) => watched))
    .toMatchObject([{ wallet: findings[0].wallet }]);
  expect((await report('?limit=3')).findings).toHaveLength(3);
});

it('warns on the board of a watched wallet that looks automated', async () => {
  const { call, chain } = await startWorld({ services: [...LOOP, scout] });
  const { address } = chain.wallet('timer');
  const stake = [{ do: 'stake', amount: 1_000_000_000n }];
  chain.script(
    address,
    Array.from({ length: 20 }, (_, hour) =>
      sitting(chain.clock.now() - (20 - hour) * 3_600_000, stake),
    ).flat(),
  );
  await call('POST', '/v1/wallets', { body: { address } });
  await expect
    .poll(async () => (await call('GET', `/v1/wallets/${address}/board`)).body.automated)
    .toEqual([expect.stringContaining('timer')]);
});

it('names the cause of a bad order, and says when no scout runs', async () => {
  const { call } = await startPermits();
  expect(await call('POST', '/v1/scout', { body: { budget: 0 } })).toMatchObject({
    status: 400,
    body: { message: expect.stringMatching(/^budget: /) },
  });
  expect(await call('POST', '/v1/scout', { body: { bugdet: 10 } })).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining('bugdet') },
  });
  expect(await call('POST', '/v1/scout')).toMatchObject({ status: 503 });
});
