import { InputError } from '@shadowright/core';
import { judge } from '@shadowright/judge';
import { observer } from '@shadowright/observer';
import { permits } from '@shadowright/permits';
import { predictor } from '@shadowright/predictor';
import type { Chain, Gateway } from '@shadowright/sandbox';
import { scout } from '@shadowright/scout';
import { recordAddress } from '@shadowright/shared';
import { assembleWorld } from './world.ts';

export interface TestWorldOptions {
  /** Where the clock starts, as a date or in Unix milliseconds. By default, now. */
  start?: number | Date | undefined;
  /** Settings that differ from the defaults. The process's own variables and `.env` are not read. */
  env?: Record<string, string> | undefined;
}

/** Runs at the speed of real time, and jumps when told to. */
export interface TestClock {
  /** Unix milliseconds. */
  now(): number;
  /** Rejects if `signal` aborts first. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
  /** Jumps ahead. Whatever fell due meanwhile, such as the next poll, starts at once. */
  advance(ms: number): void;
}

export interface TestWorld extends AsyncDisposable {
  /** The API and the board, on a free loopback port. */
  url: string;
  /** The operator's. */
  token: string;
  chain: Chain;
  /** The simulated Tatum gateway in front of `chain`, for an agent that submits, and for faults. */
  gateway: Gateway;
  clock: TestClock;
  /** What the commands take as `--data`. */
  dataDir: string;
  /** Stops everything, and removes `dataDir` unless `env` named it. */
  stop(): Promise<void>;
}

/**
 * Runs a simulated chain and all five services on one clock, under default settings and without a plan's limits.
 *
 * @example
 * await using world = await startTestWorld({ start: Date.UTC(2027, 0, 4) });
 * const shadowright = new Shadowright({ url: world.url, token: world.token });
 * world.clock.advance(7 * 24 * 3_600_000);
 */
export async function startTestWorld({
  start = Date.now(),
  env = {},
}: TestWorldOptions = {}): Promise<TestWorld> {
  const at = new Date(start).getTime();
  if (Number.isNaN(at)) throw new InputError('"start" should be a date, or Unix milliseconds.');
  const services = [observer, predictor, judge, permits, scout];
  const { running, clock, gateway, settings, token, stop } = await assembleWorld({
    start: at,
    env,
    services,
  });
  await recordAddress(settings.DATA_DIR, running.url);
  return {
    url: running.url,
    token,
    chain: gateway.chain,
    gateway,
    clock,
    dataDir: settings.DATA_DIR,
    stop,
    [Symbol.asyncDispose]: stop,
  };
}
