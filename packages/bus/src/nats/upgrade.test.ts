import { readdirSync } from 'node:fs';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { natsBinary, scratchFolder, spawnNats } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { connectNats, StreamSnapshots } from './index.ts';

const LEDGER = { kind: 'ledger', keeps: 'facts', announcedAs: 'permit' };
const NAME = 'shadowright-sandbox-ledger';
const ALL = 'shadowright.sandbox.ledger.>';

/** A NATS with a stream as the first release made it: 300 messages of two wallets, and a consumer. */
async function earlierRelease() {
  const server = await spawnNats();
  onTestFinished(() => server.stop());
  const options = { url: server.url, network: 'sandbox' };
  const connection = await connect({ servers: server.url });
  const [transport, snapshots] = [await connectNats(options), await StreamSnapshots.connect(options)];
  onTestFinished(() =>
    Promise.all([connection.close(), transport.close(), snapshots[Symbol.asyncDispose]()]),
  );
  const manager = await jetstreamManager(connection);
  const republish = { src: ALL, dest: 'shadowright.sandbox.permit.>' };
  await manager.streams.add({ name: NAME, subjects: [ALL], deny_delete: true, deny_purge: true, republish });
  const publish = (n) =>
    jetstream(connection).publish(
      `shadowright.sandbox.ledger.${n % 2 ? 'a' : 'b'}.${n}`,
      crypto.getRandomValues(Buffer.alloc(1000)).toString('hex'),
    );
  await Promise.all(Array.from({ length: 300 }, (_, n) => publish(n)));
  await manager.consumers.add(NAME, { durable_name: 'worker', ack_policy: 'explicit' });
  const messages = () => Array.fromAsync(transport.read(LEDGER, {}));
  return { connection, manager, transport, snapshots, messages, folder: scratchFolder() };
}

describe.skipIf(!natsBinary)("an earlier release's streams", () => {
  it("get this release's settings, and keep the operator's", async () => {
    const { manager, transport } = await earlierRelease();
    const name = 'shadowright-sandbox-note';
    await manager.streams.add({
      name,
      subjects: ['shadowright.sandbox.note.>'],
      max_msgs_per_subject: 5,
      max_bytes: 1e6,
    });
    await transport.prepare({ kind: 'note', keeps: 'notes' });
    expect((await manager.streams.info(name)).config).toMatchObject({
      max_msgs_per_subject: 1,
      max_bytes: 1e6,
    });
  });

  it('can be purged once they are rebuilt, with the same positions, consumers and announcements', async () => {
    const { connection, manager, transport, snapshots, messages, folder } = await earlierRelease();
    const before = await messages();
    await expect(transport.purge('a')).rejects.toThrow(/run "shadowright streams"/);

    expect([await snapshots.allowPurge(LEDGER, folder), await snapshots.allowPurge(LEDGER, folder)]).toEqual([
      true,
      false,
    ]);
    expect(await messages()).toEqual(before);
    expect((await manager.consumers.info(NAME, 'worker')).num_pending).toBe(300);
    expect(readdirSync(folder)).toEqual([]);

    await transport.purge('a');
    const heard = connection.subscribe('shadowright.sandbox.permit.>', { max: 1 });
    await connection.flush();
    expect([
      await transport.create(LEDGER, 'b.0', 'again'),
      await transport.create(LEDGER, 'a.1', 'new'),
    ]).toEqual([false, true]);
    expect(await Array.fromAsync(heard, (message) => message.string())).toEqual(['new']);
    expect(await messages()).toHaveLength(151);
  });

  it('are whole after a rebuild that died with the stream deleted', async () => {
    const { manager, snapshots, messages, folder } = await earlierRelease();
    const before = await messages();
    await snapshots.save(LEDGER, folder);
    await manager.streams.delete(NAME);
    await snapshots.allowPurge(LEDGER, folder);
    expect(await messages()).toEqual(before);
  });
});
