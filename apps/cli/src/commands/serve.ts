import { InputError } from '@shadowright/core';
import { DEFAULT_PORT, runServices, type ServiceName } from '@shadowright/shared';
import { type CommonOptions, environment } from '../environment.ts';
import { loadServices, stopOnSignal } from '../services.ts';
import { print, printJson } from '../terminal.ts';

/** They differ so that the five can share a machine. */
const PORTS: Record<ServiceName, number> = {
  observer: 8781,
  predictor: 8782,
  judge: 8783,
  scout: 8784,
  permits: DEFAULT_PORT,
};

export async function serve(name: ServiceName, options: CommonOptions): Promise<void> {
  const env = environment(options);
  if (!env.NATS_URL?.trim()) {
    throw new InputError(
      '"serve" needs NATS_URL. To run all services in one process without NATS, use "up".',
    );
  }
  const running = await runServices(await loadServices(name), {
    env: { ...env, PORT: env.PORT || `${PORTS[name]}` },
  });
  stopOnSignal(running);
  if (options.json) printJson({ service: name, url: running.url, network: running.network });
  else print(`${name} is up on ${running.network}, at ${running.url}`);
}
