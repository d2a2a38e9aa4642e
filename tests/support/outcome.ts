import { readNumbered } from '@shadowright/bus';
import { summaries } from '@shadowright/permits/streams';
import { lessons } from '@shadowright/shared';
import { runForTest } from '@shadowright/shared/testing';
import { expect } from 'vitest';
import { ledgerOf } from './permits.ts';
import { LOOP } from './world.ts';

const LICENCE_EVENT = /^(unlocked|licensed|revoked)/;

/** Waits until permits has summed up `memories` memories of each wallet. */
export async function untilJudged(bus, wallets, memories, timeout = 60_000) {
  for (const { address } of wallets) {
    await expect
      .poll(() => bus.get(summaries, address), { timeout, interval: 100 })
      .toMatchObject({ memories });
  }
}

/** All that two runs over the same chain must agree on. Salts and the services' own times differ, and are left out. */
export function outcomeOf(bus, wallets) {
  const ofWallet = async ({ address }) => {
    const told = ({ seq, digest, action, amount, hit, byAgent, seal: { prediction } }) =>
      JSON.stringify([
        seq,
        digest,
        action,
        `${amount}`,
        hit,
        byAgent,
        prediction.candidates,
        prediction.branches,
      ]);
    const { memories, hits, calls, licences } = await bus.get(summaries, address);
    return {
      memories: await Array.fromAsync(readNumbered(bus, lessons, address), told),
      events: (await ledgerOf(bus, address)).filter((event) => LICENCE_EVENT.test(event)),
      board: { memories, hits, calls, licences: licences.map(({ lapse: _, ...licence }) => licence) },
    };
  };
  return Promise.all(wallets.map(ofWallet));
}

export const watchList = (wallets) => wallets.map(({ address }) => address).join(',');

/** The outcome with one replica of each service, the embedded bus, and no faults. */
export async function undisturbedOutcome(env, wallets, memories) {
  const running = await runForTest(LOOP, { env: { ...env, WATCH: watchList(wallets) } });
  await untilJudged(running.bus, wallets, memories, 180_000);
  const outcome = await outcomeOf(running.bus, wallets);
  await running.stop();
  return outcome;
}
