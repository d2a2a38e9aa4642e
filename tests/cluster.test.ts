import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { lessons } from '@shadowright/shared';
import { natsBinary, runForTest, scratchFolder, spawnCluster } from '@shadowright/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chainWith, startServices, watchAll } from './support/faults.ts';
import { outcomeOf, untilJudged } from './support/outcome.ts';

describe.skipIf(!natsBinary)('real processes on a NATS cluster', () => {
  it('carry on when the node that leads the lessons is lost, of three', { timeout: 300_000 }, async () => {
    const { gateway, wallets, expected } = await chainWith({ wallets: 10, decisions: 150 });
    const nodes = await spawnCluster();
    onTestFinished(() => Promise.all(nodes.map((node) => node.stop())));
    const env = {
      ...gateway.env,
      NATS_URL: nodes.map(({ url }) => url).join(','),
      NATS_REPLICAS: '3',
      DATA_DIR: scratchFolder(),
    };
    const { bus } = await runForTest([], { env });
    const judged = () => bus.lastPosition(lessons).catch(() => -1);
    await expect.poll(judged, { timeout: 60_000 }).toBe(0);
    await startServices(env).ready;
    const operator = await connect({ servers: nodes[0].url });
    const { cluster } = await (await jetstreamManager(operator)).streams.info('shadowright-sandbox-lesson');
    await operator.close();

    await watchAll(bus, wallets);
    await expect.poll(judged, { timeout: 60_000 }).toBeGreaterThan(100);
    const judgedAtLoss = await judged();
    await nodes[Number(cluster.leader.slice(1))].kill();
    await untilJudged(bus, wallets, 150, 180_000);
    expect(judgedAtLoss).toBeLessThan(1500);
    expect(await outcomeOf(bus, wallets)).toEqual(expected);
  });
});
