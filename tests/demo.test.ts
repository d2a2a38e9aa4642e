import { join } from 'node:path';
import { SuiGraphQLClient } from '@mysten/sui/graphql';
import { fromBase64 } from '@mysten/sui/utils';
import { sendForJson } from '@shadowright/client/http';
import { BUSY_PERSON, RECIPIENTS, syntheticKeypair } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { operatorHeaders, startCli } from './support/processes.ts';

it("shows an agent doing one of a busy person's chores, and pays the rent once a newcomer hands it over", async () => {
  const folder = scratchFolder();
  const up = startCli(['up', '--port', '0'], {}, folder);
  onTestFinished(() => up.end());
  const { url } = await up.ready();
  const owner = syntheticKeypair(BUSY_PERSON);
  const headers = operatorHeaders(join(folder, '.shadowright'));
  const route = (method, path, json) =>
    sendForJson(`${url}/v1/wallets/${owner.toSuiAddress()}/${path}`, { method, headers, json });
  const chores = async () => (await route('GET', 'chores').catch(() => ({ chores: [] }))).chores;
  const doneByAgent = async () =>
    (await chores())
      .filter(({ rounds }) => rounds[0]?.by === 'agent')
      .map(({ steps }) => steps[0].action.category);
  await expect.poll(doneByAgent, { timeout: 60_000, interval: 250 }).toEqual(['swap']);
  expect((await chores()).map(({ state }) => state)).toEqual(['licensed', 'licensed', 'licensed']);

  const rent = (await chores()).find(({ steps }) => steps[0].action.target === RECIPIENTS.landlord);
  const [{ name, address: spender }] = (await route('GET', 'allowances')).spenders;
  const { allowance } = await route('PUT', `chores/${rent.id}/hand-over`, {
    spender,
    timeZone: 'Asia/Tokyo',
  });
  const { demo } = await sendForJson(`${url}/instance.json`);
  const client = new SuiGraphQLClient({ network: 'sandbox', url: new URL(demo.gatewayUrl, url).href });
  await client.core.signAndExecuteTransaction({
    transaction: fromBase64(allowance.transaction),
    signer: owner,
  });
  await expect
    .poll(async () => (await doneByAgent()).sort(), { interval: 250 })
    .toEqual(['swap', 'transfer']);
  expect(name).toBe('Demo agent');
  expect(await up.end('SIGTERM')).toBe(0);
}, 120_000);
