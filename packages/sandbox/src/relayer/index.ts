import { InputError, messageOf } from '@shadowright/core';
import { systemClock } from '@shadowright/shared';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { openAccount } from './account.ts';
import { Limiter } from './limiter.ts';
import {
  type Conditions,
  NO_RELAYER_FAULTS,
  REAL_RELAYER_DELAYS,
  REAL_RELAYER_LIMITS,
  type RelayerDelays,
  type RelayerFaults,
  type RelayerLimits,
  type RelayerOptions,
} from './options.ts';
import { relayerServer } from './server.ts';
import { Vault } from './vault.ts';

export type { RelayerDelays, RelayerFaults, RelayerLimits, RelayerOptions } from './options.ts';
export { FAST_RELAYER } from './options.ts';

export interface Relayer {
  url: string;
  /** Every variable that points the services at it. */
  env: Record<string, string>;
  /** Change these while it runs. */
  faults: RelayerFaults;
  delays: RelayerDelays;
  limits: Pick<RelayerLimits, 'quotaBytes' | 'textBytes'>;
  /** Points of the calls that were let through, and how many calls got a 429. */
  usage: Readonly<{ points: number; refused: number }>;
  /** Its storage, where a test can look at memories, add, remove or alter one. */
  vault: Pick<Vault, 'memories' | 'accept' | 'remove' | 'alter' | 'bytesInUse'>;
  stop(): Promise<void>;
}

/**
 * A simulated Walrus Memory relayer with one account. It has the real one's limits and delays by default.
 *
 * @example const relayer = await startRelayer({ ...FAST_RELAYER, faults: { emptyRecalls: 0.4 } });
 */
export async function startRelayer(options: RelayerOptions = {}): Promise<Relayer> {
  const { port = 0, host = '127.0.0.1', clock = systemClock, dataDir, seed = 1 } = options;
  const generator = xoroshiro128plus(seed);
  const conditions: Conditions = {
    clock,
    limits: { ...REAL_RELAYER_LIMITS, ...options.limits },
    delays: { ...REAL_RELAYER_DELAYS, ...options.delays },
    faults: { ...NO_RELAYER_FAULTS, ...options.faults },
    random: () => uniformFloat64(generator),
  };
  const account = openAccount(dataDir);
  const vault = new Vault(dataDir, conditions);
  const limiter = new Limiter(conditions);
  const server = relayerServer({ ...conditions, account, vault }, limiter);
  server.addHook('onClose', async () => vault.close());
  const url = await server.listen({ port, host }).catch(async (error) => {
    await server.close();
    throw new InputError(`The sandbox relayer cannot listen on port ${port} (${messageOf(error)}).`);
  });
  const env = {
    MEMWAL_SERVER_URL: url,
    MEMWAL_ACCOUNT_ID: account.id,
    MEMWAL_PRIVATE_KEY: account.secret,
    MEMWAL_POINTS_PER_MINUTE: `${conditions.limits.perMinute}`,
    MEMWAL_POINTS_PER_HOUR: `${conditions.limits.perHour}`,
    MEMWAL_POLL_MS: `${fittingPollMs(conditions)}`,
  };
  const { faults, delays, limits } = conditions;
  return { url, env, faults, delays, limits, usage: limiter.usage, vault, stop: () => server.close() };
}

/** Several polls in the time that a write takes, on a third of the listings' budget. */
function fittingPollMs({ delays, limits }: Conditions): number {
  return Math.ceil(Math.max(Math.min(delays.writeMs / 3, 5000), 180_000 / limits.readsPerMinute));
}
