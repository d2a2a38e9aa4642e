import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inRoot } from '../root.ts';
import type { ComposeServices } from './compose.ts';
import { Container, type Host } from './container.ts';
import { lacks, type Program } from './programs.ts';

export interface StackOptions {
  /** By default, this checkout's sources. */
  app?: string;
  scale?: Record<string, number>;
}

/** For `skipIf`. Only Linux answers on every address in 127.0.0.0/8. */
export function cannotRunStack(...others: Program[]): boolean {
  if (process.platform === 'linux') return lacks('compose', 'nats-server', 'wget', ...others);
  process.stderr.write('Skipping tests that need Linux.\n');
  return true;
}

/** Runs compose's services as processes: the same commands, variables, mounts, health checks and start order. */
export class Stack {
  readonly #services: ComposeServices;
  readonly #host: Host;
  readonly #started = new Map<string, Promise<void>>();
  readonly #containers = new Map<string, Container[]>();

  constructor(services: ComposeServices, { app = inRoot(), scale = {} }: StackOptions = {}) {
    const subnet = `127.${randomInt(1, 255)}.${randomInt(255)}`;
    let last = 1;
    const addresses = Object.entries(services).map(([name, service]) => [
      name,
      Array.from({ length: scale[name] ?? service.scale ?? 1 }, () => `${subnet}.${++last}`),
    ]);
    const folder = mkdtempSync(join(tmpdir(), 'shadowright-stack-'));
    this.#services = services;
    this.#host = { app, folder, addresses: Object.fromEntries(addresses) };
  }

  /** Starts these and what they depend on, and waits until each is healthy or has done its job. */
  async up(...names: string[]): Promise<void> {
    await Promise.all(
      names.map((name) =>
        this.#reach(
          name,
          this.#services[name]?.healthcheck ? 'service_healthy' : 'service_completed_successfully',
        ),
      ),
    );
  }

  replicas(name: string): Container[] {
    const service = this.#services[name];
    if (!service) throw new Error(`Compose has no service "${name}".`);
    const create = (address: string): Container => new Container(service, address, this.#host);
    const containers = this.#containers.get(name) ?? this.#host.addresses[name]?.map(create) ?? [];
    this.#containers.set(name, containers);
    return containers;
  }

  /** A service's first replica. */
  get(name: string): Container {
    return this.replicas(name)[0] as Container;
  }

  /** What NATS has refused its users. */
  refusals(): string[] {
    const nodes = [...this.#containers].flatMap(([name, replicas]) =>
      name.startsWith('nats') ? replicas : [],
    );
    return [...new Set(nodes.flatMap(({ output }) => output.match(/\w+ Violation.*/g) ?? []))];
  }

  async down(): Promise<void> {
    await Promise.all([...this.#containers.values()].flat().map((container) => container.stop()));
    rmSync(this.#host.folder, { recursive: true, force: true });
  }

  async #reach(name: string, condition: string): Promise<void> {
    if (!this.#started.has(name)) this.#started.set(name, this.#start(name));
    await this.#started.get(name);
    await Promise.all(this.replicas(name).map((container) => container.reach(condition)));
  }

  async #start(name: string): Promise<void> {
    const needs = Object.entries(this.#services[name]?.depends_on ?? {});
    await Promise.all(needs.map(([other, { condition }]) => this.#reach(other, condition)));
    for (const container of this.replicas(name)) container.start();
  }
}
