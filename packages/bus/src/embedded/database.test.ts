import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { addressOf } from '@shadowright/core/testing';
import { scratchFolder } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { copyDatabase, EmbeddedTransport } from './index.ts';

const FACTS = { kind: 'fact', keeps: 'facts' };
const NOTES = { kind: 'note', keeps: 'notes' };

function open(path = join(scratchFolder(), 'bus.sqlite')) {
  const transport = new EmbeddedTransport(path);
  onTestFinished(() => transport.close());
  return { transport, path };
}

it('refuses a database that another has open, until it is closed', async () => {
  const { transport, path } = open();
  expect(() => open(path)).toThrow(/another Shadowright is using it/);
  await transport.close();
  expect(open(path).transport.isReady()).toBe(true);
});

it('copies a database that is in use, with its latest write', async () => {
  const { transport, path } = open();
  await transport.create(FACTS, 'w.1', 'latest');
  copyDatabase(path, `${path}.copy`);
  expect(await open(`${path}.copy`).transport.get(FACTS, 'w.1')).toBe('latest');
});

it("refuses a later release's database, and a damaged one", async () => {
  const { transport, path } = open();
  await transport.close();
  {
    using database = new DatabaseSync(path);
    database.exec('PRAGMA user_version = 99');
  }
  expect(() => open(path)).toThrow(/has version 99/);
  truncateSync(path, 5000);
  expect(() => open(path)).toThrow(/it is damaged/);
});

it("leaves no trace of a purged wallet in the database's files", async () => {
  const folder = scratchFolder();
  const { transport } = open(join(folder, 'bus.sqlite'));
  const wallets = Array.from({ length: 40 }, (_, index) => addressOf(`${index}`));
  for (let seq = 1; seq <= 60; seq++) {
    const write = (wallet) => [
      transport.create(FACTS, `${wallet}.${seq}`, wallet),
      transport.put(NOTES, wallet, wallet),
    ];
    await Promise.all(wallets.flatMap(write));
  }
  for (const wallet of wallets.slice(0, 20)) await transport.purge(wallet);
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
  expect(wallets.filter((wallet) => files.some((file) => file.includes(wallet)))).toEqual(wallets.slice(20));
});

it('takes no more room for its facts when notes are replaced between them', async () => {
  const sizeWith = async (rewrites) => {
    const { transport, path } = open();
    const body = () => randomBytes(600).toString('base64');
    const writes = Array.from({ length: 1000 }, (_, seq) => [
      transport.create(FACTS, `wallet.${seq}`, body()),
      ...(seq < rewrites ? [transport.put(NOTES, `${seq % 40}`, body())] : []),
    ]);
    await Promise.all(writes.flat());
    await transport.close();
    return statSync(path).size;
  };
  expect(await sizeWith(1000)).toBeLessThan(1.15 * (await sizeWith(40)));
});
