import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { freePort } from './free-port.ts';

const IMAGE = 'nats:2.11.15-alpine';

const works = (command: string, ...args: string[]): boolean =>
  spawnSync(command, args, { stdio: 'ignore', timeout: 10_000 }).status === 0;

/** Debian installs it to sbin, which is often not on a user's PATH. */
export const natsBinary = ['nats-server', '/usr/sbin/nats-server'].find((path) => works(path, '--version'));
const hasDocker = works('docker', 'version');

/** For `describe.skipIf`. */
export const noNats = !hasDocker && !natsBinary;

export interface NatsServer {
  url: string;
  stop(): Promise<void>;
}

/** A real NATS with JetStream: in a container where Docker runs, else from the binary. */
export async function startNats(): Promise<NatsServer> {
  if (!hasDocker) return spawnNats();
  const { GenericContainer, Wait } = await import('testcontainers');
  const container = await new GenericContainer(IMAGE)
    .withCommand(['--jetstream'])
    .withExposedPorts(4222)
    .withWaitStrategy(Wait.forLogMessage('Server is ready'))
    .start();
  const url = `nats://${container.getHost()}:${container.getMappedPort(4222)}`;
  return { url, stop: async () => void (await container.stop()) };
}

export interface NatsProcess extends NatsServer {
  /** JetStream's folder. */
  store: string;
  /** SIGKILL. Its port and store are kept for `start`. */
  kill(): Promise<void>;
  start(): Promise<void>;
}

/** The binary, for tests that kill it or give it a configuration. */
export async function spawnNats(extraArgs: readonly string[] = []): Promise<NatsProcess> {
  const store = mkdtempSync(join(tmpdir(), 'shadowright-nats-'));
  let port = '-1';
  let child: ChildProcess | undefined;

  const start = async (): Promise<void> => {
    const args = ['--jetstream', '--addr', '127.0.0.1', '--port', port, '--store_dir', store, ...extraArgs];
    const server = spawn(natsBinary ?? 'nats-server', args, { stdio: ['ignore', 'ignore', 'pipe'] });
    child = server;
    let lastLine = '';
    for await (lastLine of createInterface(server.stderr)) {
      port = /client connections on .*:(\d+)/.exec(lastLine)?.[1] ?? port;
      if (lastLine.includes('Server is ready')) break;
    }
    if (!lastLine.includes('Server is ready')) throw new Error(`nats-server did not start: ${lastLine}`);
    server.stderr.resume();
  };
  const kill = async (): Promise<void> => {
    if (child?.kill('SIGKILL')) await once(child, 'exit');
    child = undefined;
  };
  const stop = async (): Promise<void> => {
    await kill();
    rmSync(store, { recursive: true, force: true });
  };

  await start();
  return { url: `nats://127.0.0.1:${port}`, store, start, kill, stop };
}

/** Three nodes, named n0, n1 and n2 by their place. They need a moment to elect a leader. */
export async function spawnCluster(): Promise<NatsProcess[]> {
  const ports = await Promise.all([freePort(), freePort(), freePort()]);
  const routes = ports.map((port) => `nats://127.0.0.1:${port}`);
  const shared = ['--cluster_name', 'test', '--routes', routes.join(',')];
  return Promise.all(
    routes.map((route, index) => spawnNats(['--name', `n${index}`, '--cluster', route, ...shared])),
  );
}
