import { exec } from 'node:child_process';
import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { DECLINED, PRECONDITIONS, RULES } from '@shadowright/core';
import { addBulkWallets, Chain, syntheticKeypair } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { knownCoin } from '@shadowright/sui';
import { expect, it, onTestFinished } from 'vitest';
import { readPolicyFile } from '../apps/permits/src/policy/policy-file.ts';
import { startPermits } from './support/permits.ts';
import { operatorHeaders, ROOT, runCli, runScript, startCli } from './support/processes.ts';
import { withReferenceTables } from './support/reference-tables.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const pages = ['README.md', 'CHANGELOG.md', ...globSync('docs/*.md', { cwd: ROOT }).sort()];
const manual = pages.map(read).join('\n');
const blocks = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\b.*\\n([^]*?)^\`\`\``, 'gm'))].map(([, code]) => code);
const anchors = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it('links only to pages and headings that exist', () => {
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const exists = existsSync(join(ROOT, target)) && (!anchor || anchors(read(target)).includes(anchor));
      return exists ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

it('lists every reason code with its verdict, and no other', () => {
  const listed = [...read('docs/agents.md').matchAll(/^\| `(ask|deny)` .*\n((?:\|.*\n)+)/gm)].flatMap(
    ([, verdict, rows]) => [...rows.matchAll(/`([a-z-]+)`/g)].map(([, code]) => [code, verdict]),
  );
  expect(Object.fromEntries(listed)).toEqual({
    ...PRECONDITIONS,
    ...Object.fromEntries([...RULES, DECLINED].map(({ code, verdict }) => [code, verdict])),
  });
});

it('lists the routes, events and commands that there are', async () => {
  const openApi = (await (await startPermits()).call('GET', '/openapi.json')).body;
  const page = withReferenceTables(read('docs/api.md'), openApi);
  if (process.env.UPDATE_DOCS) writeFileSync(join(ROOT, 'docs/api.md'), page);
  expect(read('docs/api.md'), 'UPDATE_DOCS=1 makes the tables again').toBe(page);
  expect(page).toContain('| `POST …/check` |');
});

it('names every setting', () => {
  const sources = globSync('{apps,packages}/*/src/**/*settings.ts', { cwd: ROOT }).map(read).join('\n');
  const settings = [...sources.matchAll(/^ +([A-Z][A-Z_]+): [a-z]/gm)].map(([, name]) => name);
  expect(settings.length).toBeGreaterThan(30);
  expect(settings.filter((name) => !read('docs/settings.md').includes(`\`${name}\``))).toEqual([]);
});

it('shows only policies that are valid', async () => {
  const path = join(scratchFolder(), 'policy.yaml');
  const policies = blocks(manual, 'yaml');
  expect(policies).toHaveLength(1);
  for (const policy of policies) {
    writeFileSync(path, policy);
    await expect(readPolicyFile(path, 0, async (type) => knownCoin(type))).resolves.toBeDefined();
  }
});

/** The lines for Docker and npm are run by the tests in deploy/, as far as they can be, and by CI itself. */
it('has commands and examples that work', { timeout: 240_000 }, async () => {
  const cwd = scratchFolder();
  const chain = new Chain();
  const [{ address }] = addBulkWallets(chain, { wallets: 1, decisions: 30 });
  const transactions = Array.from({ length: 30 }, (_, index) =>
    JSON.stringify(chain.ledger.histories.get(address).node(index)),
  );
  writeFileSync(join(cwd, 'transactions.jsonl'), transactions.join('\n'));
  writeFileSync(join(cwd, 'wallets.jsonl'), blocks(read('docs/api.md'), 'json')[0]);
  writeFileSync(join(cwd, 'policy.yaml'), blocks(read('docs/settings.md'), 'yaml')[0]);

  const start = (args, env) => {
    const child = startCli([...args, '--port', '0'], env, cwd);
    onTestFinished(() => child.end());
    return child.ready();
  };
  const sandbox = await start(['sandbox']);
  // `doctor --live` takes the price from the key's count, so nothing else may use that gateway meanwhile.
  const idle = await start(['sandbox'], { DATA_DIR: 'idle' });
  const { url } = await start(['up'], sandbox);
  const newcomer = await start(['up'], {
    SUI_NETWORK: 'sandbox',
    SUI_GRAPHQL_URL: sandbox.SUI_GRAPHQL_URL,
    TATUM_API_KEY: sandbox.TATUM_API_KEY,
    DATA_DIR: 'new',
    KEYS_DIR: '.shadowright/keys',
  });
  const WALLET = syntheticKeypair('Synthetic routine').toSuiAddress();
  const headers = operatorHeaders(join(cwd, '.shadowright'));
  const get = async (route) => (await fetch(`${url}/v1/wallets/${WALLET}/${route}`, { headers })).json();
  await expect
    .poll(() => get('board'))
    .toMatchObject({ walrus: { pending: 0 }, progress: { phase: 'live' } });
  const variables = {
    ...sandbox,
    WALLET,
    KEY: (await get('export')).publicKey,
    CHORE: (await get('chores')).chores[0].id,
    AGENT_TOKEN: (await runCli(['token', WALLET], {}, cwd)).stdout.trim(),
    AGENT_DIR: join(cwd, 'agent'),
  };

  const lines = blocks(manual, 'sh')
    .flatMap((block) => block.split('\n'))
    .map((line) => line.replace(/^npx /, ''))
    .filter((line) => /^(curl|shadowright)/.test(line) && !/^shadowright up\b/.test(line));
  expect(lines.length).toBeGreaterThan(20);
  for (const line of lines) {
    const SHADOWRIGHT_URL = line.startsWith('shadowright import') ? newcomer.url : url;
    const SHADOWRIGHT_TOKEN = line.startsWith('curl') ? variables.AGENT_TOKEN : undefined;
    const env = {
      ...variables,
      ...(line.includes('--live') && idle),
      PATH: process.env.PATH,
      SHADOWRIGHT_URL,
      SHADOWRIGHT_TOKEN,
    };
    const command = line.replace(
      /^shadowright\S*/,
      (name) => `"${process.execPath}" "${join(ROOT, 'bin', name)}.js"`,
    );
    await expect(promisify(exec)(command, { cwd, env }), line).resolves.toBeDefined();
  }

  const driver = `import { syntheticKeypair } from '${import.meta.resolve('@shadowright/sandbox')}';
    await work(syntheticKeypair('Synthetic routine'), new Uint8Array(8));`;
  const said = [];
  for (const code of blocks(manual, 'ts')) {
    const resolved = code.replace("'shadowright/client'", `'${import.meta.resolve('@shadowright/client')}'`);
    writeFileSync(join(cwd, 'example.mts'), resolved + driver);
    const env = { SHADOWRIGHT_URL: url, SHADOWRIGHT_TOKEN: variables.AGENT_TOKEN };
    said.push((await runScript(join(cwd, 'example.mts'), [], env)).stdout);
  }
  expect(said).toEqual([expect.stringMatching(/^0 done; 0 left/), expect.stringMatching(/^deny/)]);
});
