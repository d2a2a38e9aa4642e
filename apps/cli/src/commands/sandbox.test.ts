import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { Chain } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';

const MAIN = join(import.meta.dirname, '../main.ts');

function start(cwd, ...args) {
  const child = spawn(process.execPath, [MAIN, 'sandbox', '--port', '0', '--json', ...args], {
    cwd,
    env: {},
  });
  onTestFinished(() => child.kill('SIGKILL'));
  return child;
}

async function variablesOf(child) {
  for await (const line of createInterface(child.stdout)) return JSON.parse(line);
  throw new Error(await text(child.stderr));
}

describe('shadowright sandbox', () => {
  it('prints the variables, answers health checks, and stops cleanly', async () => {
    const child = start(scratchFolder());
    const env = await variablesOf(child);
    expect(env).toMatchObject({ SUI_NETWORK: 'sandbox', WATCH: expect.stringContaining('=Synthetic story') });
    expect((await fetch(new URL('/healthz', env.SUI_GRAPHQL_URL))).status).toBe(200);
    expect((await fetch(new URL('/health', env.MEMWAL_SERVER_URL))).status).toBe(200);
    child.kill('SIGTERM');
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  it("serves a file, and names the file's senders", async () => {
    const [folder, chain] = [scratchFolder(), new Chain()];
    const { address } = chain.wallet('owner');
    const node = chain.act(address, { do: 'claimVault' });
    writeFileSync(join(folder, 'one.jsonl'), `\uFEFF${JSON.stringify(node)}\r\n\r\n`);
    const env = await variablesOf(start(folder, '--file', 'one.jsonl'));
    const reply = await fetch(env.SUI_GRAPHQL_URL, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-api-key': env.TATUM_API_KEY },
      body: JSON.stringify({ query: '{ transactions { nodes { digest } } }' }),
    });
    expect((await reply.json()).data.transactions.nodes).toEqual([{ digest: node.digest }]);
    expect(env.WATCH).toMatch(new RegExp(`^${address}=[^,]+$`));
  });

  it("serves an older server's answer as that server did, object types included", async () => {
    const [folder, chain] = [scratchFolder(), new Chain()];
    const transaction = structuredClone(chain.act(chain.wallet('owner').address, { do: 'claimVault' }));
    const nodes = transaction.effects.effectsJson.changedObjects.map(({ objectId, objectType }) => ({
      address: objectId,
      outputState: { asMoveObject: { contents: { type: { repr: objectType } } } },
    }));
    for (const change of transaction.effects.effectsJson.changedObjects) delete change.objectType;
    transaction.effects.objectChanges = { nodes };
    writeFileSync(join(folder, 'one.json'), JSON.stringify({ data: { transaction } }, null, 2));
    const env = await variablesOf(start(folder, '--file', 'one.json', '--older-server'));
    const changes =
      'objectChanges { nodes { address outputState { asMoveObject { contents { type { repr } } } } } }';
    const reply = await fetch(env.SUI_GRAPHQL_URL, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-api-key': env.TATUM_API_KEY },
      body: JSON.stringify({ query: `{ transactions { nodes { effects { effectsJson ${changes} } } } }` }),
    });
    const [{ effects }] = (await reply.json()).data.transactions.nodes;
    expect(effects).toEqual({ effectsJson: transaction.effects.effectsJson, objectChanges: { nodes } });
  });

  it("writes over its own settings, and never over a person's unasked", async () => {
    const folder = scratchFolder();
    const path = join(folder, 'my.env');
    const refusalOf = (child) => text(child.stderr);
    const runOnce = async (...args) => {
      const child = start(folder, '--out', path, ...args);
      const env = await variablesOf(child);
      child.kill();
      await once(child, 'exit');
      expect(readFileSync(path, 'utf8')).toContain(env.SUI_GRAPHQL_URL);
    };
    writeFileSync(path, 'TATUM_API_KEY=mine\n');
    expect(await refusalOf(start(folder, '--out', path))).toMatch(/holds other settings.*--force/);
    expect(readFileSync(path, 'utf8')).toBe('TATUM_API_KEY=mine\n');
    await runOnce('--force');
    await runOnce();
  });

  it('names the line of a file that is no transaction', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'bad.jsonl'), '\n{"wallet": "w1"}\n');
    const child = start(folder, '--file', 'bad.jsonl');
    const [message, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect(message).toContain('bad.jsonl, line 2: expected a Sui GraphQL transaction');
    expect(code).toBe(1);
  });
});
