import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { DAY } from '@shadowright/core';
import { scratchFolder } from '@shadowright/shared/testing';
import { FRIEND, lineOf, ME, ONE, payment } from '@shadowright/sui/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { jsonLines, runCli } from '../../../../tests/support/processes.ts';
import { readHistories } from '../files/history-file.ts';

function weeklyPayer(wallet, group, weeks) {
  const actions = Array.from({ length: weeks }, (_, week) => ({
    t: Date.UTC(2026, 0, 1) + week * 7 * DAY,
    category: 'transfer',
    target: 'landlord',
    coin: 'SUI',
    amount: 5,
  }));
  return JSON.stringify({ wallet, group, actions });
}

function file(...lines) {
  const path = join(scratchFolder(), 'histories.jsonl');
  writeFileSync(path, `\ufeff${lines.join('\r\n\r\n')}`);
  return path;
}

describe('shadowright backtest', () => {
  it('scores the predictors side by side for each group', async () => {
    const path = file(weeklyPayer('a', 'tenants', 20), weeklyPayer('b', 'new\u001b[2J', 2));
    const { stdout } = await runCli(['backtest', path]);
    expect(stdout).toMatch(
      /^tenants: 1 wallet, 20 decisions\n +routine-v1 +habit-v2 +heuristic-v1\nAccuracy.* 95\.0%/,
    );
    expect(stdout).toMatch(
      /Acts alone.* 11 right, 0 wrong[\s\S]*by category[\s\S]*Learning curve[\s\S]*Calibration/,
    );
    expect(stdout).toContain('new\ufffd[2J: 1 wallet, 2 decisions');
  });

  it("prints the windows forecast under a chore's licence, as `report` leads with that chore", async () => {
    const path = file(weeklyPayer('a', null, 11));
    const [windows, report] = await Promise.all([
      runCli(['backtest', path, '--windows']),
      runCli(['report', path]),
    ]);
    const tenth = Date.UTC(2026, 0, 1) + 63 * DAY;
    const action = { category: 'transfer', target: 'landlord', coin: 'SUI' };
    expect(jsonLines(windows.stdout)).toMatchObject([
      { wallet: 'a', seq: 11, action, from: tenth + 3.15 * DAY, to: tenth + 12.25 * DAY },
      { seq: 12 },
    ]);
    expect(report.stdout).toMatch(
      /^1 chore, of which 1 could be handed over today\n.*Every Thursday: send SUI to landlord/,
    );
  });

  it('gives the score of one predictor as JSON', async () => {
    const { stdout } = await runCli([
      'backtest',
      file(weeklyPayer('a', null, 4)),
      '--predictor',
      'habit-v2',
      '--json',
    ]);
    expect(JSON.parse(stdout)).toMatchObject({
      groups: [{ group: null, scores: [{ predictor: 'habit-v2', hits: 3 }] }],
    });
  });

  it('prints one call for each decision', async () => {
    const { stdout } = await runCli(['backtest', file(weeklyPayer('a', 'tenants', 2)), '--calls']);
    const predicted = { category: 'transfer', target: 'landlord', coin: 'SUI' };
    expect(jsonLines(stdout)).toEqual([
      { wallet: 'a', seq: 1, predicted: null, confidence: 0 },
      { wallet: 'a', seq: 2, predicted, confidence: expect.any(Number) },
    ]);
  });

  it.each([[[]], [['--calls']]])(
    "says when the calls were not the language model's, with %j",
    async (flags) => {
      const server = createServer((_, response) => response.writeHead(401).end()).listen(0, '127.0.0.1');
      await once(server, 'listening');
      onTestFinished(() => server.close().closeAllConnections());
      const { stderr } = await runCli(
        ['backtest', file(weeklyPayer('a', 'tenants', 3)), '--predictor', 'llm-v1', ...flags],
        {
          LLM_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
          LLM_MODEL: 'small',
          LLM_TIMEOUT_MS: '50000',
        },
      );
      expect(stderr).toContain(
        '2 calls: The language model answered with HTTP 401, so routine-v1 stepped in.',
      );
    },
  );

  it('refuses a file without decisions', async () => {
    const result = await runCli(['backtest', file(weeklyPayer('a', 'idle', 0))]);
    expect(result).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('holds no decisions'),
    });
  });
});

describe('a history file', () => {
  const read = (...lines) => Array.fromAsync(readHistories(file(...lines)));

  it("of Sui transactions gives each sender's decisions in chain order", async () => {
    const histories = await read(
      lineOf(payment(2n * ONE), 9),
      lineOf(payment(ONE, ME), 5),
      lineOf(payment(ONE), 2),
    );
    const action = { category: 'transfer', target: FRIEND };
    expect(histories).toMatchObject([
      {
        wallet: ME,
        steps: [
          { action, amount: 1e9 },
          { action, amount: 2e9 },
        ],
      },
    ]);
  });

  it('names the line that repeats a wallet, or is of the other kind', async () => {
    const line = weeklyPayer('a', 'tenants', 1);
    await expect(read(line, line)).rejects.toThrow(/line 3: wallet a already has a line/);
    await expect(read(line, lineOf(payment(ONE), 2))).rejects.toThrow(/line 3: not an action sequence/);
  });
});
