import { cpSync, readdirSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { natsBinary, scratchFolder, spawnNats } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { apiOf, ledgerOf } from './support/permits.ts';
import { runCli } from './support/processes.ts';
import { CHORE, LOOP, startWorld } from './support/world.ts';

const CAPPED = { defaults: { amountCaps: { '0x2::sui::SUI': 1 } } };

/** An instance with one wallet in `WATCH`, which can be stopped and started again on the same chain. */
async function startInstance(env = {}) {
  const DATA_DIR = scratchFolder();
  const world = await startWorld({ env: { DATA_DIR, ...env }, services: [] });
  const { address } = world.chain.wallet('owner');
  for (const step of CHORE) world.chain.act(address, step);
  world.settings.WATCH = address;
  await world.stop();
  let running;
  const route = async (method, name, body) =>
    (await apiOf(running)(method, `/v1/wallets/${address}/${name}`, { body })).body;
  const instance = {
    DATA_DIR,
    settings: world.settings,
    database: join(DATA_DIR, 'sandbox/bus.sqlite'),
    route,
    stop: () => running.stop(),
    async start() {
      running = await world.start(LOOP);
      await expect.poll(() => route('GET', 'board')).toMatchObject({ memories: CHORE.length });
      return route('GET', 'board');
    },
    pauses: async () => (await ledgerOf(running.bus, address)).filter((entry) => entry.startsWith('paused')),
    cli: (...args) => runCli(args, { SUI_NETWORK: 'sandbox', DATA_DIR, NATS_URL: world.settings.NATS_URL }),
  };
  await instance.start();
  await route('PUT', 'policy', { defaults: { lapseDays: 45 } });
  return instance;
}

async function startNats() {
  const server = await spawnNats();
  onTestFinished(() => server.stop());
  return server.url;
}

describe('a backup', () => {
  it('is taken while the instance runs, and comes back with its keys, paused once', async () => {
    const { DATA_DIR, route, start, stop, pauses, cli } = await startInstance();
    const folder = join(scratchFolder(), 'backup');
    expect(await cli('backup', folder)).toMatchObject({ code: 0, stderr: '' });
    expect((await cli('restore-backup', folder)).stderr).toMatch(/another Shadowright is using it/);
    expect((await cli('backup', folder)).stderr).toMatch(/exists already/);
    expect((await route('GET', 'board')).paused).toBe(false);
    await stop();

    rmSync(DATA_DIR, { recursive: true });
    expect(await cli('restore-backup', folder)).toMatchObject({ code: 0, stderr: '' });
    expect((await start()).paused).toBe(true);
    expect((await route('GET', 'policy')).own).toEqual({ defaults: { lapseDays: 45 } });
    await expect.poll(pauses).toEqual(['paused backup']);

    await route('POST', 'resume');
    await stop();
    expect((await start()).paused).toBe(false);
  });

  it.skipIf(!natsBinary)('of NATS does the same, on another server', async () => {
    const { settings, route, start, stop, pauses, cli } = await startInstance({
      NATS_URL: await startNats(),
    });
    const folder = join(scratchFolder(), 'backup');
    expect(await cli('backup', folder)).toMatchObject({ code: 0, stderr: '' });
    expect((await cli('restore-backup', folder)).stderr).toMatch(/Services are using this NATS/);
    await stop();

    settings.NATS_URL = await startNats();
    await cli('streams');
    expect(await cli('restore-backup', folder)).toMatchObject({ code: 0, stderr: '' });
    expect((await start()).paused).toBe(true);
    expect((await route('GET', 'policy')).own).toEqual({ defaults: { lapseDays: 45 } });
    await expect.poll(pauses).toEqual(['paused backup']);
  });

  it('that is damaged replaces nothing', async () => {
    const { route, start, stop, cli } = await startInstance();
    const folder = join(scratchFolder(), 'backup');
    await cli('backup', folder);
    await stop();
    truncateSync(join(folder, 'bus.sqlite'), 10_000);
    expect((await cli('restore-backup', folder)).stderr).toMatch(/it is damaged/);
    expect((await start()).paused).toBe(false);
    expect((await route('GET', 'policy')).own).not.toBeNull();
  });
});

describe('a wallet whose cap is lost starts paused', () => {
  const copyOf = (path) => {
    const copy = join(scratchFolder(), 'copy');
    cpSync(path, copy, { recursive: true });
    return copy;
  };

  it.each([
    ['the database is emptied', ({ database }) => writeFileSync(database, '')],
    [
      "the network's folder is deleted",
      ({ DATA_DIR }) => rmSync(join(DATA_DIR, 'sandbox'), { recursive: true }),
    ],
    [
      'an older database is put back',
      ({ database }, older) => cpSync(join(older, 'sandbox/bus.sqlite'), database),
    ],
  ])('when %s', async (_, damage) => {
    const instance = await startInstance();
    const { DATA_DIR, route, start, stop, pauses } = instance;
    await stop();
    const older = copyOf(DATA_DIR);
    await start();
    await route('PUT', 'policy', CAPPED);
    await stop();
    damage(instance, older);
    expect((await start()).paused).toBe(true);
    await expect.poll(pauses).toEqual(['paused lost-data']);
  });

  it('when a copy of the whole data folder is put back', async () => {
    const { DATA_DIR, start, stop } = await startInstance();
    await stop();
    const older = copyOf(DATA_DIR);
    rmSync(DATA_DIR, { recursive: true });
    cpSync(older, DATA_DIR, { recursive: true });
    const anHourOn = new Date(Date.now() + 3_600_000);
    for (const name of readdirSync(DATA_DIR)) utimesSync(join(DATA_DIR, name), anHourOn, anHourOn);
    expect((await start()).paused).toBe(true);
  });

  it.skipIf(!natsBinary)('when NATS has lost its streams', async () => {
    const { settings, start, stop } = await startInstance({ NATS_URL: await startNats() });
    await stop();
    settings.NATS_URL = await startNats();
    expect((await start()).paused).toBe(true);
  });
});
