import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { natsBinary, spawnCluster, spawnNats } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { connectNats } from './connect.ts';
import { streamName } from './names.ts';

const FACTS = { kind: 'fact', keeps: 'facts' };
const STREAM = streamName('sandbox', FACTS.kind);
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

async function transportTo({ url }, replicas) {
  const transport = await connectNats({ url, network: 'sandbox', replicas });
  onTestFinished(() => transport.close());
  return transport;
}

async function oneNodeWith(facts) {
  const server = await spawnNats();
  onTestFinished(() => server.stop());
  const transport = await transportTo(server);
  await Promise.all(upTo(facts).map((n) => transport.create(FACTS, `w.${n}`, '')));
  return { server, transport };
}

async function operatorOf({ url }) {
  const connection = await connect({ servers: url });
  onTestFinished(() => connection.close());
  return jetstreamManager(connection);
}

/** Gives a list of the positions heard, which grows. Like a service, it starts again if the read fails. */
function listen(transport, start = 0) {
  const heard = [];
  const done = new AbortController();
  onTestFinished(() => done.abort());
  const read = async () => {
    for await (const { position } of transport.read(FACTS, {
      after: heard.at(-1) ?? start,
      followUntil: done.signal,
    }))
      heard.push(position);
  };
  void (async () => {
    while (!done.signal.aborted) await read().catch(() => sleep(250));
  })();
  return heard;
}

const store = (transport, n) =>
  expect.poll(() => transport.create(FACTS, `w.${n}`, '').then(() => 'stored')).toBe('stored');

describe.skipIf(!natsBinary)('a reader on NATS', () => {
  it('hears everything once, in order, when the node that serves it is lost', {
    timeout: 120_000,
  }, async () => {
    const nodes = await spawnCluster();
    onTestFinished(() => Promise.all(nodes.map((node) => node.stop())));
    const transports = await Promise.all(nodes.map((node) => transportTo(node, 3)));
    await store(transports[0], 1);
    // NATS picks each reader's node at random, so there are several, connected through every node.
    const readers = transports.flatMap((transport) => upTo(4).map(() => listen(transport)));
    await expect.poll(() => readers).toEqual(readers.map(() => [1]));

    const [served] = await (await operatorOf(nodes[0])).consumers.list(STREAM).next();
    const lost = Number(served.cluster.leader.slice(1));
    await nodes[lost].kill();
    await store(transports[(lost + 1) % 3], 2);
    await expect.poll(() => readers, { timeout: 60_000 }).toEqual(readers.map(() => [1, 2]));
  });

  it('hears nothing from before its position, on a node that has not come that far', async () => {
    const { server, transport } = await oneNodeWith(1);
    const heard = listen(transport, 3);
    const { consumers } = await operatorOf(server);
    await expect.poll(() => consumers.list(STREAM).next()).toHaveLength(1);
    for (const n of [2, 3, 4]) await store(transport, n);
    await expect.poll(() => heard).toEqual([4]);
  });

  it('reads to the end, though NATS forgets it halfway', async () => {
    const { server, transport } = await oneNodeWith(3000);
    const { consumers } = await operatorOf(server);

    const positions = [];
    for await (const { position } of transport.read(FACTS, {})) {
      if (positions.push(position) > 1) continue;
      for await (const { name } of consumers.list(STREAM)) await consumers.delete(STREAM, name);
    }
    expect(positions).toEqual(upTo(3000));
  });

  it('fails, and does not pass for complete, when NATS is gone halfway', async () => {
    const { server, transport } = await oneNodeWith(3000);

    const read = async () => {
      for await (const _ of transport.read(FACTS, {})) await server.kill();
    };
    await expect(read()).rejects.toThrow('NATS could not read fact');
  });
});
