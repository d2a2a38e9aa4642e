import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, parseWallet } from '@shadowright/core';
import {
  type Environment,
  isLoopback,
  OWNER_TOKEN,
  readProcessSettings,
  readTextFile,
} from '@shadowright/shared/settings';
import { type CommonOptions, environment } from './environment.ts';

export interface InstanceOptions extends CommonOptions {
  url?: string;
}

/** Nothing answers at the instance's address. */
export class NoInstanceError extends InputError {}

/** Where `up` leaves its address for the other commands. */
export function addressFile(env: Environment): string {
  return join(readProcessSettings(env).DATA_DIR, 'url');
}

/** A running Shadowright, called as its owner where the token can be found. */
export class Instance {
  readonly url: string;
  readonly token: string | undefined;

  constructor(options: InstanceOptions) {
    const env = environment(options);
    const { KEYS_DIR, PORT } = readProcessSettings(env);
    const url =
      options.url || env.SHADOWRIGHT_URL || contentOf(addressFile(env)) || `http://127.0.0.1:${PORT}`;
    const parsed = URL.parse(url);
    if (!parsed?.protocol.startsWith('http')) throw new InputError(`"${url}" is not an http(s) URL.`);
    this.url = parsed.href.replace(/\/$/, '');
    // The token on this disk belongs to an instance on this machine, and goes to no other.
    const isLocal = isLoopback(parsed.hostname);
    this.token =
      env.SHADOWRIGHT_TOKEN?.trim() || (isLocal ? contentOf(join(KEYS_DIR, OWNER_TOKEN)) : undefined);
  }

  async fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    if (this.token) headers.set('authorization', `Bearer ${this.token}`);
    const response = await fetch(this.url + path, { ...init, headers }).catch(() => {
      throw new NoInstanceError(
        `Nothing answers at ${this.url}. Start it with "shadowright up", or give --url.`,
      );
    });
    if (response.ok) return response;
    const problem = (await response.json().catch(() => ({}))) as { message?: string };
    throw new InputError(problem.message ?? `${this.url} answered with status ${response.status}.`);
  }

  async call<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    const payload = { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    return (
      await this.fetch(path, { method, ...(body === undefined ? {} : payload) })
    ).json() as Promise<Answer>;
  }
}

/** The route of a wallet as a person typed it. The instance resolves names. */
export function walletPath(wallet: string): string {
  return `/v1/wallets/${encodeURIComponent(parseWallet(wallet))}`;
}

function contentOf(path: string): string | undefined {
  return existsSync(path) ? readTextFile(path).trim() : undefined;
}
