import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, HOUR } from '@shadowright/core';
import { addPopulation, NO_PLAN_LIMITS, startGateway } from '@shadowright/sandbox';
import { scout } from '@shadowright/scout';
import { scratchFolder } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { jsonLines, runCli, startCli } from '../../../../tests/support/processes.ts';
import { LOOP, startWorld } from '../../../../tests/support/world.ts';

const FEW = { size: 8, people: 2, newcomers: 1 };

describe('shadowright scout FILE', () => {
  const line = (wallet, count, timeOf) => {
    const action = (index) => ({
      t: Date.UTC(2026, 0) + timeOf(index),
      category: ['claim', 'swap', 'stake'][index % 3],
      target: `p${index % 3}`,
      coin: 'SUI',
      amount: 1,
    });
    return JSON.stringify({ wallet, actions: Array.from({ length: count }, (_, index) => action(index)) });
  };
  const file = (...lines) => {
    const path = join(scratchFolder(), 'wallets.jsonl');
    writeFileSync(path, lines.join('\n'));
    return path;
  };
  const wallets = [
    line('timer', 60, (index) => index * HOUR),
    line('new', 3, (index) => index * HOUR),
    line('person', 60, (index) => index * DAY + ((index * index) % 7) * HOUR),
  ];

  it("prints a line for each wallet, in the file's order", async () => {
    expect(jsonLines((await runCli(['scout', file(...wallets), '--json'])).stdout)).toMatchObject([
      {
        wallet: 'timer',
        verdict: 'bot',
        reasons: expect.arrayContaining([expect.stringContaining('timer')]),
      },
      { wallet: 'new', verdict: 'unsure' },
      { wallet: 'person', verdict: 'human' },
    ]);
  });

  it('prints a ranked table', async () => {
    const { stdout } = await runCli(['scout', file(...wallets)]);
    expect(stdout).toMatch(
      /1 +person +human.*\n2 +new +unsure.*\n3 +timer +bot.*\n\nFound 1 person and 1 bot/,
    );
  });

  it('prints no verdict from a file with a bad line', async () => {
    expect(await runCli(['scout', file(wallets[0], '{oops'), '--json'])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('line 2'),
    });
  });
});

describe('shadowright scout', () => {
  it('has the running instance do it', async () => {
    const { chain, url, settings } = await startWorld({ services: [...LOOP, scout] });
    const people = addPopulation(chain, FEW).filter(({ truth }) => truth === 'human');
    const { stdout } = await runCli(['scout', '--url', url, '--data', settings.DATA_DIR, '--budget', '100']);
    for (const { address } of people) expect(stdout).toContain(`${address}  human`);
    expect(stdout).toMatch(/judged 8 of 8 new senders, for \d+ of 100 credits/);
  });

  it('runs alone where there is none, and after SIGKILL repeats only the request that was in flight', async () => {
    const gateway = await startGateway({ limits: NO_PLAN_LIMITS });
    onTestFinished(() => gateway.stop());
    addPopulation(gateway.chain, FEW);
    const env = { ...gateway.env, DATA_DIR: scratchFolder(), PORT: '0' };
    const requests = [];
    const killed = startCli(['scout'], env);
    onTestFinished(() => killed.end());
    await new Promise((resolve) => {
      gateway.onRequest = (body) => {
        if (body.includes('query Sample')) requests.push(body);
        if (body.includes('transactionJson')) resolve(killed.end());
      };
    });

    const { run, findings } = JSON.parse((await runCli(['scout', '--json'], env)).stdout);
    expect(run).toMatchObject({ state: 'done', judged: 8, creditsUsed: 2 * requests.length });
    expect(findings.filter(({ verdict }) => verdict === 'human')).toHaveLength(2);
    expect(requests.length - new Set(requests).size).toBe(1);
  });
});
