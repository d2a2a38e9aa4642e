import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { forThisMachine } from './adapt.ts';
import type { ComposeService } from './compose.ts';
import { imageWords } from './dockerfile.ts';
import { commandOf, type Program } from './programs.ts';

const run = promisify(execFile);

const PROGRAMS: Record<string, Program> = {
  nats: 'nats-server',
  nginx: 'nginx',
  'prom/prometheus': 'prometheus',
};
const PATHS = /(?<=^|[\s=])\/(data|etc|prometheus|run|sandbox|secrets|tmp)\b/g;

export interface Host {
  /** Holds bin/shadowright.js: a checkout, or an image's working folder. */
  app: string;
  folder: string;
  /** A loopback address for each replica of each service. */
  addresses: Record<string, string[]>;
}

/** A process in place of a container: with a folder for its mounts, and a loopback address for its ports. */
export class Container {
  readonly address: string;
  readonly #service: ComposeService;
  readonly #host: Host;
  readonly #root: string;
  #child: ChildProcess | undefined;
  output = '';
  exited: Promise<number | null> = Promise.resolve(null);

  constructor(service: ComposeService, address: string, host: Host) {
    this.address = address;
    this.#service = service;
    this.#host = host;
    this.#root = join(host.folder, address);
    mkdirSync(this.path('/tmp'), { recursive: true });
    for (const { type, source, target } of service.volumes ?? []) {
      mkdirSync(dirname(this.path(target)), { recursive: true });
      if (type === 'bind' && source) this.#copy(source, target);
      else if (source) {
        mkdirSync(join(host.folder, source), { recursive: true });
        symlinkSync(join(host.folder, source), this.path(target));
      }
    }
  }

  /** Where a path in the container is on this machine. */
  path(inside: string): string {
    return join(this.#root, inside);
  }

  start(): void {
    const { image, entrypoint, command } = this.#service;
    const program = PROGRAMS[image.split(':')[0] ?? ''] ?? 'shadowright';
    const [file, args] = this.#resolve([...(entrypoint ?? [program]), ...(command ?? [])]);
    const child = spawn(file, args, this.#options());
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (this.output += text));
    this.#child = child;
    this.exited = new Promise((resolve) => child.on('close', resolve));
  }

  /** As `docker compose exec`. */
  exec(...words: string[]): Promise<string> {
    return this.execWith({}, ...words);
  }

  /** As `docker compose exec --env`. */
  async execWith(variables: NodeJS.ProcessEnv, ...words: string[]): Promise<string> {
    const { cwd, env } = this.#options();
    return (await run(...this.#resolve(words), { cwd, env: { ...env, ...variables }, maxBuffer: 2 ** 26 }))
      .stdout;
  }

  async reach(condition: string): Promise<void> {
    if (condition === 'service_completed_successfully') {
      if ((await this.exited) === 0) return;
      throw new Error(`${this.#service.command} failed:\n${this.output}`);
    }
    const [kind, ...test] = this.#service.healthcheck?.test ?? [];
    const words = kind === 'CMD-SHELL' ? ['sh', '-c', ...test] : test;
    while ((await this.exec(...words).catch(() => undefined)) === undefined) {
      if (this.#child?.exitCode !== null || this.#child.killed) {
        throw new Error(`${this.#service.command ?? this.#service.image} ended:\n${this.output}`);
      }
      await sleep(200);
    }
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.#child?.kill(signal);
    return this.exited;
  }

  #resolve([name = '', ...args]: string[]): [file: string, args: string[]] {
    const local = args.map((word) => this.#localise(word));
    if (name === 'shadowright')
      return [process.execPath, [join(this.#host.app, 'bin/shadowright.js'), ...local]];
    return [name === 'sh' ? name : (commandOf(name as Program)?.[0] ?? name), local];
  }

  #options(): { cwd: string; env: NodeJS.ProcessEnv } {
    const fromImage = imageWords('ENV').map((word) => word.split('='));
    const variables = [...fromImage, ...Object.entries(this.#service.environment ?? {})];
    const env = Object.fromEntries(
      variables.map(([name, value]) => [name, value ? this.#localise(value) : undefined]),
    );
    // Spelt as one number, the address is not known for loopback, so permits asks for tokens as it does on 0.0.0.0.
    const HOST = `${Buffer.from(this.address.split('.').map(Number)).readUInt32BE()}`;
    return {
      cwd: this.path(this.#service.working_dir ?? '/'),
      env: { ...env, HOST, PATH: process.env.PATH, SHADOWRIGHT_URL: `http://${this.address}:${env.PORT}` },
    };
  }

  #localise(text: string): string {
    return text
      .replace(PATHS, (path) => this.path(path))
      .replace(/\b(0\.0\.0\.0|127\.0\.0\.1):/g, `${this.address}:`)
      .replace(/\b([a-z][a-z0-9-]*)(?=:\d{4}\b)/g, (name) => this.#host.addresses[name]?.[0] ?? name);
  }

  #copy(source: string, target: string): void {
    if (statSync(source).isFile()) {
      const text = forThisMachine(target, readFileSync(source, 'utf8'), this.#host.addresses);
      writeFileSync(this.path(target), this.#localise(text));
      return;
    }
    mkdirSync(this.path(target), { recursive: true });
    for (const name of readdirSync(source)) this.#copy(join(source, name), join(target, name));
  }
}
