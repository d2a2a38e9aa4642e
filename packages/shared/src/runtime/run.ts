import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Transport } from '@shadowright/bus';
import { Bus } from '@shadowright/bus';
import { InputError, messageOf } from '@shadowright/core';
import { destination, pino, stdTimeFunctions } from 'pino';
import { type Clock, systemClock } from './clock.ts';
import { makeFolder } from './file-errors.ts';
import { Forgotten } from './forgotten.ts';
import { Keyring } from './keyring.ts';
import { processMetrics, serverWithProbes } from './probes.ts';
import { natsOptionsOf, type ProcessSettings, readProcessSettings } from './process-settings.ts';
import { checkSealKeys } from './seal-key-check.ts';
import type { Service, ServiceContext } from './service.ts';
import type { Environment } from './settings.ts';

const DRAIN_LIMIT_MS = 8000;
const MAX_UNWRITTEN_LOG_BYTES = 1_000_000;

export interface RunOptions {
  env: Environment;
  clock?: Clock | undefined;
  /** By default NATS if `NATS_URL` is set, else the embedded bus. One that is given is left open. */
  transport?: Transport | undefined;
}

export interface Running extends ServiceContext {
  url: string;
  /** Finishes the work in hand, then closes everything. */
  stop(): Promise<void>;
}

export async function openEmbedded(path: string): Promise<Transport> {
  const { EmbeddedTransport } = await import('@shadowright/bus/embedded');
  return new EmbeddedTransport(path);
}

export async function openTransport(settings: ProcessSettings): Promise<Transport> {
  const nats = natsOptionsOf(settings);
  if (nats) return (await import('@shadowright/bus/nats')).connectNats(nats);
  makeFolder(settings.networkDir);
  return openEmbedded(settings.databaseFile);
}

/** Runs services in this process, on one bus connection and one port. */
export async function runServices(services: readonly Service[], options: RunOptions): Promise<Running> {
  const { env, clock = systemClock } = options;
  const settings = readProcessSettings(env);
  const log = pino(
    {
      level: settings.LOG_LEVEL,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    // A log that cannot be written, as on a full disk, is no reason to stop.
    destination({ dest: 2, sync: true, maxLength: MAX_UNWRITTEN_LOG_BYTES }).on('error', () => {}),
  );
  const metrics = processMetrics(services.map(({ name }) => name));
  const transport = options.transport ?? (await openTransport(settings));
  const bus = new Bus(transport, log, metrics);
  clock.onJump?.(() => bus.wake(), bus.signal);
  const http = serverWithProbes(bus, metrics);
  const keys = new Keyring(settings.KEYS_DIR);
  const context: ServiceContext = {
    network: settings.SUI_NETWORK,
    env,
    bus,
    keys,
    forgotten: new Forgotten(bus, keys),
    clock,
    log,
    metrics,
    http,
    host: settings.HOST,
    dataDir: settings.networkDir,
    witnessFile: options.transport ? undefined : `${settings.networkDir}.witness`,
  };

  let stopped: Promise<void> | undefined;
  const shutDown = async (): Promise<void> => {
    const limit = sleep(DRAIN_LIMIT_MS, undefined, { ref: false });
    await Promise.race([Promise.all([bus.drain(), http.close()]), limit]);
    http.server.closeAllConnections();
    if (!options.transport) await transport.close();
  };
  const stop = (): Promise<void> => (stopped ??= shutDown());

  try {
    context.keys.refuseLostKeys();
    if (services.some(({ usesSealKeys }) => usesSealKeys)) await checkSealKeys(context);
    await context.forgotten.follow();
    for (const service of services)
      await service.start({ ...context, log: log.child({ service: service.name }) });
    await http.listen({ host: settings.HOST, port: settings.PORT }).catch((error) => {
      throw new InputError(
        `Cannot listen on port ${settings.PORT} (${messageOf(error)}). Choose another with PORT.`,
      );
    });
  } catch (error) {
    await stop();
    throw error;
  }
  const { address, port } = http.server.address() as AddressInfo;
  const reachable = ['0.0.0.0', '::'].includes(address) ? '127.0.0.1' : address;
  return {
    ...context,
    url: `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`,
    stop,
  };
}
