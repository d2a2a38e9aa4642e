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

async function runWith(env, cwd, file, ...args) {
  const { stdout } = await promisify(execFile)(file, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout.trim();
}
const run = (...command) => runWith(env, ...command);

/** The npm that stock Node 20 ships. Unlike 11.6 and later, it links no optional package's `node` before `prepare`. */
const OLD_NPM = 'npm@10.8.2';
const NPMS = {
  'the default npm': env,
  [OLD_NPM]: { ...env, PATH: `${join(scratch, 'old-npm/node_modules/.bin')}:${env.PATH}` },
};
const npm = (which, cwd, ...args) =>
  runWith(NPMS[which], cwd, 'npm', ...args, '--no-audit', '--no-fund', '--prefer-offline');

/** A repository of the working tree, so that what is not yet committed is tested too. */
async function commitWorkingTree() {
  const files = await run(inRoot(), 'git', 'ls-files', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\n').filter((name) => existsSync(inRoot(name))))
    cpSync(inRoot(file), join(repository, file));
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', ...author, 'commit', '--quiet', '--no-gpg-sign', '-m', 'Test');
}

const SOURCES = {
  'a tarball': () => globSync(join(scratch, '*.tgz'))[0],
  'a git URL': () => `git+file://${repository}`,
};
// An install from git builds the package, which takes a minute, so it is tried only where it is hardest.
const INSTALLS = [
  { source: 'a tarball', which: 'the default npm' },
  { source: 'a tarball', which: OLD_NPM },
  { source: 'a git URL', which: OLD_NPM },
].map((install, index) => ({ ...install, folder: join(scratch, `install-${index}`) }));
const clone = join(scratch, 'clone');

async function install({ source, which, folder }) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await npm(which, folder, 'install', SOURCES[source]());
  // As the message of shadowright/testing advises.
  if (which === OLD_NPM) await npm(which, folder, 'rebuild');
}

async function cloneAndPack() {
  await run(scratch, 'git', 'clone', '--quiet', repository, clone);
  await npm(OLD_NPM, clone, 'ci');
  await npm('the default npm', clone, 'pack', '--ignore-scripts', '--pack-destination', scratch);
}

beforeAll(async () => {
  await commitWorkingTree();
  await run(scratch, 'npm', 'install', '--prefix', 'old-npm', '--no-audit', '--no-fund', OLD_NPM);
  // Side by side, since each spends much of its time waiting for the registry.
  const packed = cloneAndPack();
  await Promise.all(
    INSTALLS.map((one) => (one.source === 'a tarball' ? packed.then(() => install(one)) : install(one))),
  );
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function up(cwd, env, file, ...args) {
  const child = spawn(file, [...args, '--sandbox', '--json', '--port', '0'], {
    cwd,
    env,
    // Its own process group, since npm passes no signal on to its script's children.
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const stop = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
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
async function judgedWallet(url, token) {
  const headers = { authorization: `Bearer ${token}` };
  const wallets = async () => (await (await fetch(`${url}/v1/wallets`, { headers })).json()).wallets;
  await expect
    .poll(async () => (await wallets()).some(({ memories }) => memories > 10), { timeout: 120_000 })
    .toBe(true);
  return (await wallets()).find(({ memories }) => memories > 10).address;
}

const AGENT = `
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { type Board, guard, Shadowright } from 'shadowright/client';

export async function look(url: string, token: string, wallet: string): Promise<Board> {
  const shadowright = new Shadowright({ url, token });
  guard(new Ed25519Keypair(), { shadowright, network: 'sandbox' }).toSuiAddress();
  const board = await shadowright.board(wallet);
  // @ts-expect-error This compiles only if the types are missing.
  board.licences[0]?.state satisfies number;
  return board;
}
`;

const AGENT_TEST = `
import { Shadowright } from 'shadowright/client';
import { chore, RECIPIENTS, sitting, startTestWorld } from 'shadowright/testing';

const world = await startTestWorld({ start: Date.UTC(2027, 0, 4) });
const { address } = world.chain.wallet('owner');
world.chain.script(address, sitting(world.clock.now() + 3_600_000, chore(RECIPIENTS.savings)));
// @ts-expect-error This compiles only if the types are missing.
address satisfies number;
await fetch(world.url + '/v1/wallets', {
  method: 'POST',
  headers: { authorization: 'Bearer ' + world.token, 'content-type': 'application/json' },
  body: JSON.stringify({ address }),
});
const shadowright = new Shadowright(world);
while ((await shadowright.board(address)).memories === 0) {
  world.clock.advance(3_600_000);
  await world.clock.sleep(20);
}
await world.stop();
console.log('judged');
`;

function compile(folder, file, source) {
  writeFileSync(join(folder, file), source);
  const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023'];
  return run(folder, process.execPath, inRoot('node_modules/typescript/bin/tsc'), ...flags, file);
}

describe.each(INSTALLS)('installed from $source with $which into an empty folder', ({ folder }) => {
  const command = join(folder, 'node_modules/.bin/shadowright');

  it('holds the bundle, its notices and the manual, and no sources', () => {
    const installed = join(folder, 'node_modules/shadowright');
    expect(readdirSync(installed).filter((name) => !/^(README|node_modules)/.test(name))).toEqual([
      '.env.example',
      'CHANGELOG.md',
      'LICENSE',
      'bin',
      'dist',
      'docs',
      'examples',
      'package.json',
    ]);
    expect(readFileSync(join(installed, 'dist/NOTICES.md'), 'utf8')).toMatch(
      /## @mysten\/sui .*\s+Apache License/,
    );
  });

  it.each([
    ['client', ['@mysten/sui']],
    ['testing', ['@mysten/sui', 'zod']],
  ])('has types for shadowright/%s that need only %j', (name, libraries) => {
    const declarations = readFileSync(
      join(folder, `node_modules/shadowright/dist/${name}/index.d.ts`),
      'utf8',
    );
    const imported = declarations.match(/(?<=(from |import\(|import )")(@[^/]+\/)?[^/"]+/g);
    expect(new Set(imported)).toEqual(new Set(libraries));
  });

  it('runs a typed test of an agent, with no test runner, and lets its process end', async () => {
    await compile(folder, 'agent-test.ts', AGENT_TEST);
    expect(await run(folder, 'npx', '--offline', 'node', 'agent-test.js')).toBe('judged');
  });

  it('runs its example of an agent, and the agent command', async () => {
    const example = 'node_modules/shadowright/examples/simulated-months.js';
    expect(await run(folder, 'npx', '--offline', 'node', example)).toContain('2028-06-01: send USDC');
    const status = await run(folder, 'npx', '--offline', 'shadowright-agent', 'status', '--data', 'agent');
    expect(status).toMatch(/^Address: 0x[0-9a-f]{64}\n/);
  });

  it('runs with npx', async () => {
    const { version } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
    expect(await run(folder, 'npx', '--offline', 'shadowright', '--version')).toBe(version);
  });

  it('comes up with its board, answers a typed client, and drains', async () => {
    const { url, stop } = await up(folder, env, command, 'up');
    await expectPage(url);
    const token = readFileSync(join(folder, '.shadowright/keys/owner-token'), 'utf8').trim();
    const wallet = await judgedWallet(url, token);

    await compile(folder, 'agent.ts', AGENT);
    const look = `import('./agent.js').then(({ look }) => look('${url}', '${token}', '${wallet}')).then((board) => console.log(board.address))`;
    expect(await run(folder, 'node', '--eval', look)).toBe(wallet);
    expect(await stop()).toEqual([0, null]);
  });
});

it('shows the board from this checkout', async () => {
  expect(await run(inRoot(), 'npx', '--offline', 'shadowright', '--help')).toContain('Usage: shadowright');
  await expectPage((await up(scratch, env, 'node', inRoot('bin/shadowright.js'), 'up')).url);
});

it(`earns a licence with "npm ci && npm start" in a fresh clone, on ${OLD_NPM}`, async () => {
  const { url } = await up(clone, NPMS[OLD_NPM], 'npm', 'start', '--silent', '--');
  const token = readFileSync(join(clone, '.shadowright/keys/owner-token'), 'utf8').trim();
  const events = async () =>
    (
      await fetch(`${url}/v1/events?after=0&follow=false`, { headers: { authorization: `Bearer ${token}` } })
    ).text();
  await expect.poll(events, { timeout: 120_000, interval: 500 }).toContain('shadowright.permit.licensed');
});
