import { setImmediate } from 'node:timers/promises';
import { keyOf } from '@shadowright/bus';
import { addressOf, anAction, memoriesOf, TEST_START } from '@shadowright/core/testing';
import { judge } from '@shadowright/judge';
import {
  openRelayer,
  recallAfresh,
  recallThroughJudge,
  walrusSettingsOf,
  wholeHistory,
} from '@shadowright/memory';
import { startRelayer } from '@shadowright/sandbox';
import { archiveStatus, lessons, startWatching, systemClock } from '@shadowright/shared';
import { EmbeddedTransport, runForTest, scratchFolder } from '@shadowright/shared/testing';
import { onTestFinished } from 'vitest';

export const WALLET = addressOf('wallet');
export const MINUTE = 60_000;
const ACTIONS = [anAction('claim'), anAction('swap'), anAction('transfer')];

/** A history with hits, misses and licences won and lost. */
export function historyOf(count, { wallet = WALLET, after = [], ...turn } = {}) {
  const turns = Array.from({ length: count }, (_, index) => {
    const action = ACTIONS[index % 3];
    return { action, predicted: index % 47 === 46 ? null : action, ...turn };
  });
  return memoriesOf(wallet, turns, after);
}

/** Time that moves only while someone sleeps, so that minutes are counted the same on a loaded machine. */
class SteppedClock {
  #now = TEST_START;
  #sleepers = new Set();

  now = () => this.#now;

  sleep(ms, signal) {
    signal?.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers();
    const sleeper = { due: this.#now + ms, resolve };
    const abort = () => this.#sleepers.delete(sleeper) && reject(signal.reason);
    this.#sleepers.add(sleeper);
    signal?.addEventListener('abort', abort);
    return promise.finally(() => signal?.removeEventListener('abort', abort));
  }

  jump(ms) {
    this.#now += ms;
    for (const sleeper of this.#sleepers) {
      if (sleeper.due <= this.#now && this.#sleepers.delete(sleeper)) sleeper.resolve();
    }
  }

  /** Goes from one waking to the next until `isDone`, and says how long that took. */
  async until(isDone, limitMs = 600 * MINUTE) {
    const start = this.#now;
    while (!(await isDone())) {
      if (this.#now - start > limitMs)
        throw new Error(`Not done after ${limitMs / MINUTE} simulated minutes.`);
      await setImmediate();
      if (this.#sleepers.size === 0) await systemClock.sleep(1);
      else this.jump(Math.max(0, Math.min(...[...this.#sleepers].map(({ due }) => due)) - this.#now));
    }
    return this.#now - start;
  }

  pass(ms) {
    const end = this.#now + ms;
    return this.until(() => this.#now >= end, Number.POSITIVE_INFINITY);
  }

  /** Lets time pass for as long as `work` needs it. */
  async during(work) {
    let isSettled = false;
    const settle = () => {
      isSettled = true;
    };
    work.then(settle, settle);
    await this.until(() => isSettled);
    return work;
  }
}

/** A sandbox relayer with its real limits and delays, on a stepped clock. */
export async function startWalrus(options = {}) {
  const clock = new SteppedClock();
  const relayer = await startRelayer({ clock, ...options });
  onTestFinished(() => relayer.stop());
  const settings = (env) => ({ SUI_NETWORK: 'sandbox', ...relayer.env, ...env });

  /** What a client with only the credentials finds. It should be the only sleeper, so stop the judge first. */
  const recall = (wallet = WALLET, env = {}) =>
    clock.during(recallAfresh(openRelayer(walrusSettingsOf(settings(env)), clock), wallet));

  /** A judge on a new bus, or on that of an earlier one. Tests put lessons on it as the judge would. */
  const startJudge = async ({ transport = new EmbeddedTransport(':memory:'), env: extra } = {}) => {
    const env = settings({ DATA_DIR: scratchFolder(), ...extra });
    const running = await runForTest([judge], { env, clock, transport });
    const { bus } = running;
    const status = (wallet = WALLET) => bus.get(archiveStatus, wallet);
    return {
      ...running,
      transport,
      status,
      /** Other services on the same bus. They read the clock, and do not move it. */
      beside: (services, more) =>
        runForTest(services, {
          env: { ...env, ...more },
          clock: { ...systemClock, now: clock.now },
          transport,
        }),
      async teach(memories) {
        await startWatching(bus, memories[0].wallet, clock.now());
        await Promise.all(
          memories.map((memory) => bus.create(lessons, keyOf(memory.wallet, memory.seq), memory)),
        );
      },
      stored: (count, wallet = WALLET) => clock.until(async () => (await status(wallet))?.stored === count),
    };
  };

  /** A relayer's rows that hold this memory singly. */
  const rowsOf = ({ text }) => relayer.vault.memories().filter((row) => row.text.startsWith(text));
  const restore = async (wallet, env) => [...wholeHistory(await recall(wallet, env))];
  return { clock, relayer, recall, restore, startJudge, rowsOf };
}

export const hashesOf = (memories) => Array.from(memories, ({ hash }) => hash);

/** What the judge's verified recall gives another service. */
export async function askJudge(bus, purpose = 'restore', wallet = WALLET) {
  const memories = [];
  await recallThroughJudge(bus, { wallet, purpose, signal: bus.signal }, (memory) => memories.push(memory));
  return memories;
}
