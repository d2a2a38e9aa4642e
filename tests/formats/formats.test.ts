// Folder 1 holds what version 1 of each format looks like, for a synthetic wallet. Never regenerate it.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { gunzipSync } from 'node:zlib';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { readMemory, verifySeal } from '@shadowright/core';
import { placeOf, readLicenceJson, readStamped, verifyLicence } from '@shadowright/memory';
import { noNats, scratchFolder, startNats } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { STREAMS } from '../../apps/cli/src/access/catalogue.ts';
import { unpack } from '../../packages/memory/src/layout/pack.ts';
import { startPermits } from '../support/permits.ts';
import { jsonLines } from '../support/processes.ts';

const WALLET = '0x6f1b42b726190af4e5189b2b38ae951195bd3ec2172e9f5d6c73352e48b8211a';
const DATABASE = 'sandbox/bus.sqlite';
const sample = (name) => readFileSync(join(import.meta.dirname, '1', name));
const memoryText = sample('memory.txt').toString();

it('opens a memory, and its seal still verifies', () => {
  const memory = readMemory(memoryText);
  verifySeal(memory, memory.seal);
  expect(memory).toMatchObject({ wallet: WALLET, seq: 12, hit: true, amount: 5_000_000_000n });
});

it('opens what is on Walrus: a stamped memory, and a pack', async () => {
  const { namespace, text, pack } = JSON.parse(sample('walrus.json'));
  expect(placeOf('sandbox', namespace)).toMatchObject({ alias: WALLET, kind: 'lesson' });
  expect(readStamped(namespace, text)).toMatchObject({ body: memoryText, from: 12 });
  expect(unpack(pack)).toEqual([memoryText]);
});

it.each(jsonLines(sample('messages.jsonl').toString()))('opens a $kind message whole', ({ kind, body }) => {
  const topic = STREAMS.find((stream) => stream.kind === kind);
  const stored = topic.encode(topic.decode(JSON.stringify(body)));
  expect(kind === 'lesson' ? { v: 1, text: stored } : JSON.parse(stored)).toMatchObject(body);
});

it('opens an exported licence', async () => {
  const { memories } = await verifyLicence(await readLicenceJson([gunzipSync(sample('licence.json.gz'))]));
  expect([memories.count, [...memories][11].text]).toEqual([13, memoryText]);
});

/** A data folder as version 1 left it. */
function storedFolder() {
  const folder = scratchFolder();
  for (const name of ['sandbox', 'keys']) mkdirSync(join(folder, name));
  writeFileSync(join(folder, DATABASE), gunzipSync(sample('bus.sqlite.gz')));
  for (const key of ['seal-signing', 'seal-secret'])
    writeFileSync(join(folder, 'keys', key), '11'.repeat(32));
  return folder;
}

/** Moves a folder's messages to a new NATS, in streams as version 1 made them, and gives its URL. */
async function moveToNats(folder) {
  const server = await startNats();
  onTestFinished(() => server.stop());
  const database = new DatabaseSync(join(folder, DATABASE));
  const messages = database.prepare('SELECT stream, key, body FROM messages ORDER BY position').all();
  database.close();
  rmSync(join(folder, 'sandbox'), { recursive: true });

  const connection = await connect({ servers: server.url });
  const manager = await jetstreamManager(connection);
  for (const [kind, stored] of Map.groupBy(messages, ({ stream }) => stream)) {
    const isFacts = STREAMS.find((stream) => stream.kind === kind).keeps === 'facts';
    await manager.streams.add({
      name: `shadowright-sandbox-${kind}`,
      subjects: [`shadowright.sandbox.${kind}.>`],
      ...(isFacts ? { deny_delete: true, deny_purge: true } : { max_msgs_per_subject: 1 }),
      ...(kind === 'ledger' && {
        republish: { src: 'shadowright.sandbox.ledger.>', dest: 'shadowright.sandbox.permit.>' },
      }),
    });
    for (const { key, body } of stored)
      await jetstream(connection).publish(`shadowright.sandbox.${kind}.${key}`, body);
  }
  await connection.close();
  return server.url;
}

it('opens the embedded database, with its policy, pause, checks and sealed prediction', async () => {
  await expectStoredWallet({ DATA_DIR: storedFolder() });
});

it.skipIf(noNats)('opens the same from NATS', async () => {
  const DATA_DIR = storedFolder();
  await expectStoredWallet({ DATA_DIR, NATS_URL: await moveToNats(DATA_DIR) });
});

async function expectStoredWallet(env) {
  const { call } = await startPermits({ env });
  const get = async (route) => (await call('GET', `/v1/wallets/${WALLET}/${route}`)).body;
  expect(await get('board')).toMatchObject({
    memories: 13,
    hits: 11,
    agentActs: 1,
    paused: true,
    broken: null,
  });
  expect((await get('policy')).own).toEqual({ defaults: { lapseDays: 45 } });
  expect((await get('checks')).checks).toMatchObject([
    { verdict: 'allow', action: { category: 'transfer' } },
  ]);
  expect(await get('prediction')).toMatchObject({
    prediction: { seq: 14 },
    dryRun: { outcome: 'would-succeed' },
  });
}
