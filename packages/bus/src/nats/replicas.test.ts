import { connect } from '@nats-io/transport-node';
import { addressOf } from '@shadowright/core/testing';
import { noNats, runForTest, startNats } from '@shadowright/shared/testing';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { defineFact, keyOf } from '../topic.ts';
import { replicasSubject } from './names.ts';

const facts = defineFact('fact', z.object({ text: z.string() }));
const CONSUMER = 'service-facts';
const WALLETS = Array.from({ length: 300 }, (_, index) => addressOf(`wallet ${index}`));

describe.skipIf(noNats)('replicas of a consumer', () => {
  let nats;
  let running;
  beforeEach(async () => {
    nats = await startNats();
    running = [];
  });
  afterEach(async () => {
    await Promise.all(running.map(({ stop }) => stop()));
    await nats.stop();
  });

  async function replica(onMessage = () => {}) {
    const { bus, stop } = await runForTest([], { env: { NATS_URL: nats.url } });
    const handled = [];
    bus.consume(facts, CONSUMER, async ({ text }, key) => {
      onMessage(key);
      expect(text).toBe(key.repeat(5));
      handled.push(key);
    });
    running.push({ stop });
    return {
      bus,
      stop,
      handled,
      wallets: () => WALLETS.filter((wallet) => bus.shareOf(CONSUMER).has(wallet)),
    };
  }
  const untilDivided = (replicas) =>
    expect
      .poll(() => [
        replicas.every(({ wallets }) => wallets().length > 0),
        replicas.flatMap(({ wallets }) => wallets()).sort(),
      ])
      .toEqual([true, WALLETS.toSorted()]);
  const publish = ({ bus }, wallets, seq) =>
    Promise.all(
      wallets
        .map((wallet) => keyOf(wallet, seq))
        .map((key) => bus.create(facts, key, { text: key.repeat(5) })),
    );

  it("divide the wallets, handle each one's messages in one place, and move only a leaver's share", async () => {
    const three = [await replica(), await replica(), await replica()];
    await untilDivided(three);
    for (const seq of [1, 2]) await publish(three[0], WALLETS, seq);
    await expect.poll(() => three.flatMap(({ handled }) => handled)).toHaveLength(600);
    for (const { handled, wallets } of three) {
      expect(wallets().length).toBeGreaterThan(50);
      expect(handled.toSorted()).toEqual(
        wallets()
          .flatMap((wallet) => [`${wallet}.1`, `${wallet}.2`])
          .sort(),
      );
    }

    const [leaver, ...two] = three;
    const before = two.map(({ wallets }) => wallets());
    await leaver.stop();
    await untilDivided(two);
    for (const [index, { wallets }] of two.entries())
      expect(wallets()).toEqual(expect.arrayContaining(before[index]));
  });

  it('try a message again that failed where it was passed to', async () => {
    const failed = new Set();
    const failOnce = (key) => {
      if (failed.size < failed.add(key).size) throw new Error('Not yet.');
    };
    const two = [await replica(failOnce), await replica(failOnce)];
    await untilDivided(two);
    await publish(two[0], WALLETS.slice(0, 40), 1);
    await expect.poll(() => two.flatMap(({ handled }) => handled)).toHaveLength(40);
  });

  it('lose nothing to one that has hung, and take its share once it is silent', async () => {
    const living = await replica();
    await untilDivided([living]);
    const hung = await connect({ servers: nats.url });
    onTestFinished(() => hung.close());
    const beat = () => hung.publish(replicasSubject('sandbox', CONSUMER), 'here 3000000001');
    const heartbeat = setInterval(beat, 200);
    onTestFinished(() => clearInterval(heartbeat));
    await expect.poll(() => living.wallets().length).toBeLessThan(WALLETS.length);

    await publish(living, WALLETS, 1);
    await expect.poll(() => living.handled).toHaveLength(WALLETS.length);
    expect(living.wallets().length).toBeLessThan(WALLETS.length);
    clearInterval(heartbeat);
    await untilDivided([living]);
  });
});
