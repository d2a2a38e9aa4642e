import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { addBulkWallets, NO_PLAN_LIMITS, startGateway, syntheticKeypair } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { BIN, jsonLines, operatorHeaders, runCli, startCli } from './support/processes.ts';

const ROUTINE = syntheticKeypair('Synthetic routine').toSuiAddress();
const oneMessage = (pattern) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^[^\\n]*${pattern.source}[^\\n]*\\n$`)),
});

describe('`up` with no configuration', () => {
  const folder = mkdtempSync(join(tmpdir(), 'shadowright-up-'));
  const cli = (...args) => runCli(args, {}, folder);
  const json = async (...args) => JSON.parse((await cli(...args, '--json')).stdout);
  let up;
  let url;
  let headers;
  const get = async (path) => (await fetch(url + path, { headers })).json();
  const licensed = async () =>
    ((await get(`/v1/wallets/${ROUTINE}/board`)).licences ?? []).filter(({ state }) => state === 'licensed');

  beforeAll(async () => {
    up = startCli(['up', '--port', '0'], {}, folder);
    ({ url } = await up.ready());
    headers = operatorHeaders(join(folder, '.shadowright'));
    await vi.waitFor(async () => expect(await licensed()).toHaveLength(3), { timeout: 45_000 });
  });
  afterAll(async () => {
    await up.end();
    rmSync(folder, { recursive: true });
  });

  it('shows the synthetic wallets and their boards', async () => {
    const [list, board] = await Promise.all([cli('board'), cli('board', 'synthetic-routine.sui')]);
    expect(list.stdout).toMatch(new RegExp(`${ROUTINE} .* Synthetic routine`));
    expect(board.stdout).toMatch(
      /Synthetic: this is a sandbox wallet[\s\S]*claim +licensed +✓{10}[\s\S]*Learning curve/,
    );
  });

  it("finds the operator's token by itself, to pause, resume, renew and set a policy", async () => {
    writeFileSync(join(folder, 'policy.yaml'), 'categories:\r\n  claim: { never: true }\r\n');
    expect((await json('pause', ROUTINE)).paused).toBe(true);
    expect((await json('resume', ROUTINE)).paused).toBe(false);
    expect((await cli('renew', ROUTINE)).stdout).toMatch(/^Renewed 3 licences/);
    expect((await cli('policy', ROUTINE, 'policy.yaml')).stdout).toMatch(/claim +never/);
    expect((await json('policy', ROUTINE, '--reset')).own).toBeNull();
    const events = jsonLines((await cli('events', ROUTINE, '--no-follow', '--json')).stdout);
    const names = events
      .map(({ type }) => type.split('.').at(-1))
      .filter((name) => !/^(dry-run|chore-)/.test(name));
    expect(names.slice(-7)).toEqual([
      'paused',
      'resumed',
      'renewed',
      'policy',
      'revoked',
      'policy',
      'licensed',
    ]);
  });

  it("lists a wallet's agents by name, and revokes one", async () => {
    const { id } = await json('token', ROUTINE, 'Old laptop');
    expect((await cli('agents', ROUTINE)).stdout).toMatch(new RegExp(`${id} .* Old laptop`));
    expect((await cli('agents', ROUTINE, '--revoke', id)).stdout).not.toContain('Old laptop');
  });

  it('says what delay the budget buys for a new wallet, and unwatches it', async () => {
    expect((await cli('watch', '0xAB')).stdout).toMatch(/noticed within \d+ second/);
    expect((await cli('unwatch', '0xab')).stdout).toMatch(/^No longer watching 0x0{62}ab/);
  });

  it('gives an agent its licences and check over MCP, and nothing else', async () => {
    const SHADOWRIGHT_TOKEN = (await cli('token', ROUTINE)).stdout;
    const agent = new Client({ name: 'test', version: '1' });
    const env = { SHADOWRIGHT_TOKEN, SHADOWRIGHT_URL: url };
    await agent.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [BIN, 'mcp', ROUTINE],
        env,
        cwd: tmpdir(),
      }),
    );
    onTestFinished(() => agent.close());
    expect((await agent.listTools()).tools.map(({ name }) => name)).toEqual(['licences', 'agenda', 'check']);
    const use = async (name, input) => (await agent.callTool({ name, arguments: input })).structuredContent;
    expect((await use('licences', {})).licences).toContainEqual(
      expect.objectContaining({ category: 'claim', state: 'licensed' }),
    );
    expect(await use('check', { transaction: 'AAAA' })).toMatchObject({ verdict: 'deny' });
  });

  it('refuses a second instance on the same folder, and carries on after a restart', async () => {
    expect(await cli('up', '--port', '0')).toEqual(oneMessage(/nother Shadowright/));
    const { memories } = await get(`/v1/wallets/${ROUTINE}/board`);
    expect(await up.end('SIGTERM')).toBe(0);
    expect(await cli('board')).toEqual(oneMessage(/Nothing answers/));
    up = startCli(['up', '--port', '0'], {}, folder);
    ({ url } = await up.ready());
    expect(await json('board', ROUTINE)).toMatchObject({
      memories,
      paused: false,
      progress: { problem: null },
    });
    expect(await json('doctor')).toMatchObject({ ok: true });
  });
});

describe('with a gateway named in a .env file that was saved on Windows', () => {
  async function start(changes = {}) {
    const gateway = await startGateway({ limits: NO_PLAN_LIMITS });
    onTestFinished(() => gateway.stop());
    const [{ address }] = addBulkWallets(gateway.chain, { wallets: 1, decisions: 120, surprises: 0 });
    const folder = scratchFolder();
    const lines = Object.entries({ ...gateway.env, ...changes }).map(
      ([name, value]) => `${name}=${value}\r\n\r\n`,
    );
    writeFileSync(join(folder, '.env'), `\ufeff${lines.join('')}`);
    return { gateway, address, cli: (...args) => runCli(args, {}, folder) };
  }

  it('`report` prints the board, the next prediction and the credits spent', async () => {
    const { cli, address, gateway } = await start();
    const { stdout } = await cli('report', address);
    expect(stdout).toMatch(/120 decisions[\s\S]*transfer +licensed[\s\S]*Next prediction\n.*claim/);
    expect(stdout).toContain(`About ${gateway.usage.credits} Tatum credits`);
  });

  it('a wrong key gets one message, which does not repeat the key', async () => {
    const { cli, address } = await start({ TATUM_API_KEY: 't-mistyped' });
    const [report, doctor] = await Promise.all([cli('report', address), cli('doctor')]);
    expect(report).toEqual(oneMessage(/TATUM_API_KEY/));
    expect(doctor).toMatchObject({ code: 1, stdout: expect.stringMatching(/✗ .*TATUM_API_KEY/) });
    expect(JSON.stringify([report, doctor])).not.toContain('t-mistyped');
  });
});

it.concurrent.each([
  [['report', '0x12g4'], /"g" is not a hex digit/],
  [['report', 'missing.jsonl'], /there is no such file/],
  [['report', '0x2', '--predictor', 'oracle'], /habit-v2/],
  [['serve', 'judge'], /needs NATS_URL/],
  [['serve', 'jury'], /observer, predictor, judge/],
  [['up', '--port', 'eighty'], /whole number/],
])('%j exits with one clear message', async (args, pattern) => {
  expect(await runCli(args, { SUI_NETWORK: 'sandbox' })).toEqual(oneMessage(pattern));
});
