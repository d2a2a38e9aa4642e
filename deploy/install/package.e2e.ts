import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { inRoot } from '../src/root.ts';
import { cleanEnvironment } from '../src/testing/dockerfile.ts';

const env = cleanEnvironment();
const scratch = mkdtempSync(join(tmpdir(), 'shadowright-install-'));
const repository = join(scratch, 'repository');

async function run(cwd, file, ...args) {
  const { stdout } = await promisify(execFile)(file, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout.trim();
}
const npm = (cwd, ...args) => run(cwd, 'npm', ...args, '--no-audit', '--no-fund', '--prefer-offline');

/** A repository of the working tree, so that what is not yet committed is tested too. */
async function commitWorkingTree() {
  const files = await run(inRoot(), 'git', 'ls-files', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\n').filter((name) => existsSync(inRoot(name))))
    cpSync(inRoot(file), join(repository, file));
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', ...author, 'commit', '--quiet', '--no-gpg-sign', '-m', 'Test');
  return repository;
}

const SOURCES = {
  async 'npm pack'() {
    return join(scratch, (await npm(inRoot(), 'pack', '--pack-destination', scratch)).split('\n').at(-1));
  },
  'a git URL': async () => `git+file://${await commitWorkingTree()}`,
};

async function install(source) {
  const folder = join(scratch, source);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await npm(folder, 'install', await SOURCES[source]());
}

// Side by side, since each spends much of its time waiting for the registry.
beforeAll(() => Promise.all(Object.keys(SOURCES).map(install)));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function up(cwd, file, ...args) {
  const child = spawn(file, [...args, '--sandbox', '--json', '--port', '0'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const stop = () => {
    child.kill();
    return closed;
  };
  onTestFinished(stop);
  for await (const line of createInterface(child.stdout)) return { ...JSON.parse(line), stop };
  throw new Error('"up" ended without giving its address.');
}

async function expectPage(url) {
  const script = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())[1];
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
}

/** A wallet whose history the running instance has judged. */
async function judgedWallet(url) {
  const wallets = async () => (await (await fetch(`${url}/v1/wallets`)).json()).wallets;
  await expect
    .poll(async () => (await wallets()).some(({ memories }) => memories > 10), { timeout: 120_000 })
    .toBe(true);
  return (await wallets()).find(({ memories }) => memories > 10).address;
}

const AGENT = `
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { type Board, guard, Shadowright } from 'shadowright/client';

export async function look(url: string, wallet: string): Promise<Board> {
  const shadowright = new Shadowright({ url });
  guard(new Ed25519Keypair(), { shadowright, network: 'sandbox' }).toSuiAddress();
  const board = await shadowright.board(wallet);
  // @ts-expect-error This compiles only if the types are missing.
  board.licences[0]?.state satisfies number;
  return board;
}
`;

describe.each(Object.keys(SOURCES))('installed from %s into an empty folder', (source) => {
  const folder = join(scratch, source);
  const command = join(folder, 'node_modules/.bin/shadowright');

  it('holds the bundle and its notices, and no sources', () => {
    const installed = join(folder, 'node_modules/shadowright');
    expect(readdirSync(installed).filter((name) => !/^(README|node_modules)/.test(name))).toEqual([
      'LICENSE',
      'bin',
      'dist',
      'package.json',
    ]);
    expect(readFileSync(join(installed, 'dist/NOTICES.md'), 'utf8')).toMatch(
      /## @mysten\/sui .*\s+Apache License/,
    );
  });

  it('has types that need only its peer dependency', () => {
    const files = globSync(join(folder, 'node_modules/shadowright/dist/client/*.d.ts'));
    const declarations = files.map((file) => readFileSync(file, 'utf8')).join('');
    const imported = declarations.match(/(?<=(from |import\()['"])(?!\.\/)[^/'"]+(\/[^/'"]+)?/g);
    expect(new Set(imported)).toEqual(new Set(['@mysten/sui']));
  });

  it('runs with npx', async () => {
    const { version } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
    expect(await run(folder, 'npx', '--offline', 'shadowright', '--version')).toBe(version);
  });

  it('comes up with its board, answers a typed client, and drains', async () => {
    const { url, stop } = await up(folder, command, 'up');
    await expectPage(url);
    const wallet = await judgedWallet(url);

    writeFileSync(join(folder, 'agent.ts'), AGENT);
    await run(
      folder,
      process.execPath,
      inRoot('node_modules/typescript/bin/tsc'),
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      'agent.ts',
    );
    const look = `import('./agent.js').then(({ look }) => look('${url}', '${wallet}')).then((board) => console.log(board.address))`;
    expect(await run(folder, 'node', '--eval', look)).toBe(wallet);
    expect(await stop()).toEqual([0, null]);
  });
});

it('shows the board from this checkout', async () => {
  expect(await run(inRoot(), 'npx', '--offline', 'shadowright', '--help')).toContain('Usage: shadowright');
  await expectPage((await up(scratch, 'node', inRoot('bin/shadowright.js'), 'up')).url);
});
