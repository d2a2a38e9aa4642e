import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { OWNER_TOKEN, type Running, runServices, type ServiceName } from '@shadowright/shared';
import { spawnNats } from '../../packages/shared/src/testing/nats-server.ts';
import { type Child, startCli } from '../../tests/support/processes.ts';

export function scratchFolder(stack: AsyncDisposableStack): string {
  const folder = mkdtempSync(join(tmpdir(), 'shadowright-bench-'));
  stack.defer(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function until(isSo: () => Promise<boolean>, everyMs = 25): Promise<void> {
  const deadline = performance.now() + 30 * 60_000;
  while (!(await isSo())) {
    if (performance.now() > deadline) throw new Error('The work did not finish in half an hour.');
    await sleep(everyMs);
  }
}

export async function forEach<T>(
  items: T[],
  concurrency: number,
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  const next = items.values();
  const worker = async (): Promise<void> => {
    for (const item of next) await work(item);
  };
  await Promise.all(Array.from({ length: concurrency }, worker));
}

/** A real NATS of its own, and processes on it. */
export class Rig {
  readonly stack: AsyncDisposableStack;
  readonly self: Running;
  readonly urls = new Map<ServiceName, string>();
  readonly #operator: { authorization: string };

  private constructor(stack: AsyncDisposableStack, self: Running) {
    this.stack = stack;
    this.self = self;
    this.#operator = { authorization: `Bearer ${self.keys.secret(OWNER_TOKEN)}` };
  }

  static async open(): Promise<Rig> {
    const stack = new AsyncDisposableStack();
    const nats = stack.adopt(await spawnNats(), (server) => server.stop());
    const env = { NATS_URL: nats.url, SUI_NETWORK: 'sandbox', PORT: '0', DATA_DIR: scratchFolder(stack) };
    return new Rig(
      stack,
      stack.adopt(await runServices([], { env }), (running) => running.stop()),
    );
  }

  own(child: Child): Promise<{ url: string }> {
    this.stack.defer(async () => void (await child.end()));
    return child.ready();
  }

  /** Starts one more replica of each, and gives their addresses. */
  async serve(names: ServiceName[], env: Record<string, string> = {}): Promise<string[]> {
    const urls: string[] = [];
    for (const name of names) {
      const { url } = await this.own(startCli(['serve', name], { ...this.self.env, ...env }));
      this.urls.set(name, url);
      urls.push(url);
    }
    return urls;
  }

  /** A request to permits, as the operator. `fetch` would take longer than most routes. */
  async call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const headers = { ...this.#operator, ...(body && { 'content-type': 'application/json' }) };
    const sent = request(`${this.urls.get('permits')}${path}`, { method, headers });
    const [response] = await once(sent.end(body && JSON.stringify(body)), 'response');
    const answer = await text(response);
    if (response.statusCode >= 300) throw new Error(`${path} answered ${response.statusCode}: ${answer}`);
    return JSON.parse(answer || 'null');
  }

  /** One figure from the latest replica of each service. */
  async metric(name: string): Promise<Map<ServiceName, number>> {
    const figures = new Map<ServiceName, number>();
    for (const [service, url] of this.urls) figures.set(service, await this.metricAt(url, name));
    return figures;
  }

  async metricAt(url: string, name: string): Promise<number> {
    const exposed = await (await fetch(`${url}/metrics`, { headers: this.#operator })).text();
    return Number(new RegExp(`^${name} (.*)$`, 'm').exec(exposed)?.[1]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stack.disposeAsync();
  }
}
