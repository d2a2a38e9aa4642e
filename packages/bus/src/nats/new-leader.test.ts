import { connect } from '@nats-io/transport-node';
import { natsBinary, spawnCluster } from '@shadowright/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { connectNats } from './connect.ts';
import { streamName } from './names.ts';

const FACTS = { kind: 'fact', keeps: 'facts' };
const ELECTIONS = Number(process.env.ELECTIONS ?? 3);
const WRITERS = 50;

// From 2.11 on, a new leader applies its whole log before it answers (nats-server #6485).
it.skipIf(!natsBinary)(
  'a new leader never denies a fact that was acknowledged',
  { timeout: 200_000 },
  async () => {
    const nodes = await spawnCluster();
    onTestFinished(() => Promise.all(nodes.map((node) => node.stop())));
    const transports = await Promise.all(
      nodes.map(({ url }) => connectNats({ url, network: 'sandbox', replicas: 3 })),
    );
    const operator = await connect({ servers: nodes[0].url });
    onTestFinished(() => Promise.all([operator, ...transports].map((connection) => connection.close())));
    await expect.poll(() => transports[0].create(FACTS, 'first', 'x')).toBeTypeOf('boolean');

    const acknowledged = ['first'];
    const denied = [];
    let [found, isOver] = [0, false];
    // A request that meets an election is answered late or never, so none is waited for.
    const traffic = setInterval(() => {
      for (let writer = 0; writer < WRITERS; writer++) {
        const [key, latest] = [crypto.randomUUID(), acknowledged.at(-1)];
        const transport = transports[writer % 3];
        transport.create(FACTS, key, 'x').then(
          (created) => created && acknowledged.push(key),
          () => {},
        );
        transport.get(FACTS, latest).then(
          (body) => (body ? found++ : isOver || denied.push(latest)),
          () => {},
        );
      }
    }, 20);
    onTestFinished(() => clearInterval(traffic));

    const stepDown = () =>
      operator.request(`$JS.API.STREAM.LEADER.STEPDOWN.${streamName('sandbox', FACTS.kind)}`);
    for (let election = 0; election < ELECTIONS; election++) {
      await expect.poll(async () => (await stepDown()).json().success).toBe(true);
      const [writtenBefore, foundBefore] = [acknowledged.length, found];
      await expect
        .poll(() => Math.min(acknowledged.length - writtenBefore, found - foundBefore))
        .toBeGreaterThan(500);
    }
    isOver = true;
    expect(denied).toEqual([]);
  },
);
