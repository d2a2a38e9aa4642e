import type { Bus } from '@shadowright/bus';
import type { Network } from '@shadowright/core';
import type { FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { Clock } from './clock.ts';
import type { Forgotten } from './forgotten.ts';
import type { Keyring } from './keyring.ts';
import type { Environment } from './settings.ts';

export const SERVICE_NAMES = ['observer', 'predictor', 'judge', 'permits', 'scout'] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];

/** All that a service gets from the process around it. */
export interface ServiceContext {
  network: Network;
  /** Read it with `readSettings`. */
  env: Environment;
  /** It also owns background work: `bus.signal` aborts at shutdown, which waits for the bus's tasks. */
  bus: Bus;
  keys: Keyring;
  /** Give it every cache that is keyed by wallet. */
  forgotten: Forgotten;
  clock: Clock;
  log: Logger;
  metrics: Registry;
  /** Serves health and metrics. It starts to listen once every service has started. */
  http: FastifyInstance;
  /** The address that `http` listens on. */
  host: string;
  /** This network's folder, for caches. */
  dataDir: string;
  /** A file outside the bus, for noting how far it has come. A bus that was lent to this process has none. */
  witnessFile: string | undefined;
}

export interface Service {
  name: ServiceName;
  /** It does not start unless its seal keys fit the bus. */
  usesSealKeys?: boolean;
  /** Wires the service to the bus. Throws `InputError` on bad settings. */
  start(context: ServiceContext): Promise<void>;
}
