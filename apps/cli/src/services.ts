import {
  type Environment,
  openEmbedded,
  type Running,
  runServices,
  type Service,
  type ServiceName,
} from '@shadowright/shared';

/** Loaded on demand, so that a process holds only the service that it runs. */
export const SERVICES: Record<ServiceName, () => Promise<Service>> = {
  observer: async () => (await import('@shadowright/observer')).observer,
  predictor: async () => (await import('@shadowright/predictor')).predictor,
  judge: async () => (await import('@shadowright/judge')).judge,
  permits: async () => (await import('@shadowright/permits')).permits,
  scout: async () => (await import('@shadowright/scout')).scout,
};

export function loadServices(...names: ServiceName[]): Promise<Service[]> {
  return Promise.all(names.map((name) => SERVICES[name]()));
}

/** The first signal drains and exits. A second one ends the process at once, as it normally would. */
export function stopOnSignal(...parts: (Pick<Running, 'stop'> | undefined)[]): void {
  const stop = async (): Promise<void> => {
    for (const part of parts) await part?.stop();
    process.exit(0);
  };
  process.once('SIGINT', stop).once('SIGTERM', stop);
}

/** Services for one command, on a bus that keeps nothing. They write nothing to Walrus, and join no running instance. */
export async function runOnce(names: ServiceName[], env: Environment): Promise<Running> {
  const own = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('MEMWAL_')));
  return runServices(await loadServices(...names), {
    env: { ...own, HOST: '127.0.0.1', PORT: '0', LOG_LEVEL: env.LOG_LEVEL ?? 'silent' },
    transport: await openEmbedded(':memory:'),
  });
}
