import { exec } from 'node:child_process';
import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { PRECONDITIONS, RULES } from '@shadowright/core';
import { addBulkWallets, Chain, syntheticKeypair } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { knownCoin } from '@shadowright/sui';
import { expect, it, onTestFinished } from 'vitest';
import { program } from '../apps/cli/src/program.ts';
import { readPolicyFile } from '../apps/permits/src/wallets/policy-file.ts';
import { startPermits } from './support/permits.ts';
import { BIN, ROOT, runCli, runScript, startCli } from './support/processes.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const pages = ['README.md', ...globSync('docs/*.md', { cwd: ROOT }).sort()];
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
  const listed = [...read('docs/guarding.md').matchAll(/^\| `([a-z-]+)` \| (ask|deny) /gm)].map(
    ([, code, verdict]) => [code, verdict],
  );
  expect(Object.fromEntries(listed)).toEqual({
    ...PRECONDITIONS,
    ...Object.fromEntries(RULES.map(({ code, verdict }) => [code, verdict])),
  });
});

it('lists every route, and no other', async () => {
  const { paths } = (await (await startPermits()).call('GET', '/openapi.json')).body;
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace('{address}', ':address')}`),
  );
  const listed = [...read('docs/api.md').matchAll(/^\| `([A-Z]+ \/.*?)`/gm)].map(([, route]) => route);
  expect([...listed, 'GET /openapi.json'].sort()).toEqual(served.sort());
});

it('names every command and every setting', () => {
  const commands = program.commands.map((command) => command.name());
  expect(commands.filter((name) => !read('docs/command-line.md').includes(`\`${name}`))).toEqual([]);
  const sources = globSync('{apps,packages}/*/src/**/*settings.ts', { cwd: ROOT }).map(read).join('\n');
  const settings = [...sources.matchAll(/^ +([A-Z][A-Z_]+): [a-z]/gm)].map(([, name]) => name);
  expect(settings.length).toBeGreaterThan(30);
  expect(settings.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

it('shows only policies that are valid', async () => {
  const path = join(scratchFolder(), 'policy.yaml');
  const policies = blocks(read('docs/policies.md'), 'yaml');
  expect(policies).toHaveLength(3);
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
  for (const name of ['transactions.jsonl', 'FILE']) writeFileSync(join(cwd, name), transactions.join('\n'));
  writeFileSync(join(cwd, 'wallets.jsonl'), blocks(read('docs/predictors.md'), 'json')[0]);
  writeFileSync(join(cwd, 'policy.yaml'), blocks(read('docs/policies.md'), 'yaml')[0]);

  const start = (args, env) => {
    const child = startCli([...args, '--port', '0'], env, cwd);
    onTestFinished(() => child.end());
    return child.ready();
  };
  const sandbox = await start(['sandbox']);
  const { url } = await start(['up'], sandbox);
  const newcomer = await start(['up'], {
    SUI_NETWORK: 'sandbox',
    SUI_GRAPHQL_URL: sandbox.SUI_GRAPHQL_URL,
    TATUM_API_KEY: sandbox.TATUM_API_KEY,
    DATA_DIR: 'new',
    KEYS_DIR: '.shadowright/keys',
  });
  const WALLET = syntheticKeypair('Synthetic routine').toSuiAddress();
  await expect
    .poll(async () => (await (await fetch(`${url}/v1/wallets/${WALLET}/board`)).json()).walrus)
    .toMatchObject({ pending: 0 });
  const KEY = JSON.parse((await runCli(['export', WALLET], {}, cwd)).stdout).publicKey;

  const lines = blocks(manual, 'sh')
    .flatMap((block) => block.split('\n'))
    .map((line) => line.replace(/^npx /, ''));
  const runnable = lines.filter(
    (line) => /^(curl|shadowright) /.test(line) && !/^shadowright (up|sandbox)\b/.test(line),
  );
  expect(runnable.length).toBeGreaterThan(20);
  for (const line of new Set(runnable)) {
    const SHADOWRIGHT_URL = line.startsWith('shadowright import') ? newcomer.url : url;
    const env = { ...sandbox, PATH: process.env.PATH, SHADOWRIGHT_URL, WALLET, KEY };
    const command = line.replace(/^shadowright/, `"${process.execPath}" "${BIN}"`);
    await expect(promisify(exec)(command, { cwd, env }), line).resolves.toBeDefined();
  }

  const resolved = (code) =>
    code.replace(/'shadowright\/client'/, `'${import.meta.resolve('@shadowright/client')}'`);
  const driver = `import { syntheticKeypair } from '${import.meta.resolve('@shadowright/sandbox')}';
    await signIfAllowed(syntheticKeypair('Synthetic routine'), new Uint8Array(8));`;
  writeFileSync(join(cwd, 'guarded.mts'), resolved(blocks(read('docs/guarding.md'), 'ts')[0]) + driver);
  expect((await runScript(join(cwd, 'guarded.mts'), [], { SHADOWRIGHT_URL: url })).stdout).toMatch(/^deny/);
});
