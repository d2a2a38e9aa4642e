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

/** Drains and exits. One Ctrl-C can arrive twice, from the terminal and from a launcher, so repeats change nothing. */
export function stopOnSignal(...parts: (Pick<Running, 'stop'> | undefined)[]): void {
  const stop = async (): Promise<void> => {
    for (const part of parts) await part?.stop();
    process.exit(0);
  };
  void new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve)).then(stop);
}

/** Services for one command, on a bus of their own. They write nothing to Walrus, and join no running instance. */
export async function runOnce(names: ServiceName[], env: Environment, file = ':memory:'): Promise<Running> {
  const own = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('MEMWAL_')));
  return runServices(await loadServices(...names), {
    env: { ...own, SUI_GRPC_URL: 'off', HOST: '127.0.0.1', PORT: '0', LOG_LEVEL: env.LOG_LEVEL ?? 'silent' },
    transport: await openEmbedded(file),
  });
}
