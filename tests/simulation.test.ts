import { setAside } from '@shadowright/bus';
import { addBulkWallets, PASSING_FAULTS, startSandbox } from '@shadowright/sandbox';
import { archiveStatus, runServices } from '@shadowright/shared';
import { EmbeddedTransport, runForTest, scratchFolder } from '@shadowright/shared/testing';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { expect, it, onTestFinished } from 'vitest';
import { faultyTransport } from './support/faulty-transport.ts';
import { outcomeOf, undisturbedOutcome, untilJudged, watchList } from './support/outcome.ts';
import { LOOP } from './support/world.ts';

const DECISIONS = 60;
const MEAN_LIFE_STEPS = 600;
const RELAYER_FAULTS = {
  timeoutsThatLand: 0.1,
  ignoresBulkKeys: true,
  failedJobs: 0.05,
  emptyBlobIds: 0.02,
  indexLagMs: 200,
  emptyRecalls: 0.2,
  droppedHits: 0.02,
};

/** `SIMULATIONS=500 npx vitest run tests/simulation` runs for long. A seed (`FIRST_SEED`) fixes the chain and the draws, not the scheduling. */
const first = Number(process.env.FIRST_SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.SIMULATIONS ?? 2) }, (_, index) => first + index);

/** Keeps a service running through crash after crash. */
function keepRestarting(service, env, transport, random) {
  const state = { crashes: 0, ended: false, crash: () => {} };
  const lives = (async () => {
    while (!state.ended) {
      const { promise: crashed, resolve } = Promise.withResolvers();
      state.crash = resolve;
      // Each life begins by redoing what the last left open, so lives must be able to outgrow that.
      const meanSteps = MEAN_LIFE_STEPS * 2 ** Math.floor(state.crashes / 20);
      const steps = Math.ceil(2 * meanSteps * random());
      const options = { env, transport: faultyTransport(transport, random, steps, resolve) };
      const running = await runServices([service], options).catch(() => resolve());
      await crashed;
      state.crashes += 1;
      await running?.stop();
    }
  })();
  onTestFinished(() => {
    state.ended = true;
    state.crash();
    return lives;
  });
  return state;
}

it.each(seeds)(
  'seed %i: a bad network, crashes and faulty providers change nothing',
  { timeout: 300_000 },
  async (seed) => {
    const generator = xoroshiro128plus(seed);
    generator.jump();
    const random = () => uniformFloat64(generator);
    const sandbox = await startSandbox({ transactions: [], seed, stallMs: 20, relayer: { seed } });
    onTestFinished(() => sandbox.stop());
    const { gateway, relayer, chain } = sandbox;
    const wallets = addBulkWallets(chain, { wallets: 6, decisions: DECISIONS, seed });
    const expected = await undisturbedOutcome(gateway.env, wallets, DECISIONS);

    for (const fault of PASSING_FAULTS) gateway.faults.rates[fault] = 0.05;
    Object.assign(relayer.faults, RELAYER_FAULTS);
    const transport = new EmbeddedTransport(':memory:');
    const { bus, env } = await runForTest([], {
      transport,
      env: { ...sandbox.env, DATA_DIR: scratchFolder(), WATCH: watchList(wallets) },
    });
    const services = LOOP.map((service) => keepRestarting(service, env, transport, random));

    await untilJudged(bus, wallets, DECISIONS, 120_000);
    expect(await outcomeOf(bus, wallets)).toEqual(expected);
    for (const { address } of wallets) {
      await expect
        .poll(() => bus.get(archiveStatus, address), { timeout: 120_000 })
        .toMatchObject({ stored: DECISIONS, pending: 0 });
    }
    expect(await Array.fromAsync(bus.read(setAside))).toEqual([]);
    expect(services.reduce((sum, { crashes }) => sum + crashes, 0)).toBeGreaterThan(3);
  },
);
