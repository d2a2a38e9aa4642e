import { existsSync } from 'node:fs';
import { DAY } from '@shadowright/core';
import { expect, it, onTestFinished } from 'vitest';
import { runCli } from '../../../tests/support/processes.ts';
import { chore, RECIPIENTS, sitting, startTestWorld } from './index.ts';

const START = Date.UTC(2027, 0, 4, 9);

it('follows a wallet through weeks of jumps under default settings, and leaves nothing behind', async () => {
  const { url, token, chain, clock, dataDir, stop } = await startTestWorld({ start: new Date(START) });
  onTestFinished(stop);
  const { address } = chain.wallet('owner');
  const steps = chore(RECIPIENTS.savings);
  const rounds = [1, 2, 3].map((week) => sitting(START + week * 7 * DAY - DAY, steps));
  chain.script(address, rounds.flat());
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  await fetch(`${url}/v1/wallets`, { method: 'POST', headers, body: JSON.stringify({ address }) });
  const board = async () => (await fetch(`${url}/v1/wallets/${address}/board`, { headers })).json();

  await expect.poll(board).toMatchObject({ progress: { phase: 'live' } });
  for (const week of [1, 2, 3]) {
    clock.advance(7 * DAY);
    // Shorter than the default wait between polls, so only the jump can have started this one.
    await expect.poll(board, { timeout: 20_000 }).toMatchObject({ memories: week * rounds[0].length });
  }
  expect((await runCli(['board', '--data', dataDir, '--json'])).stdout).toContain(address);

  await stop();
  expect(existsSync(dataDir)).toBe(false);
  await expect(fetch(url)).rejects.toThrow();
});

it('refuses a start that is no time', async () => {
  await expect(startTestWorld({ start: Number.NaN })).rejects.toThrow(/"start" should be a date/);
});
