import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type SendOptions, send, UnreachableError } from '@shadowright/client/http';
import { InputError, messageOf, parseWallet } from '@shadowright/core';
import {
  addressFile,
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

/** A running Shadowright, called as its operator where the token can be found. */
export class Instance {
  readonly url: string;
  readonly token: string | undefined;

  constructor(options: InstanceOptions) {
    const env = environment(options);
    const { DATA_DIR, KEYS_DIR, PORT } = readProcessSettings(env);
    const url =
      options.url || env.SHADOWRIGHT_URL || contentOf(addressFile(DATA_DIR)) || `http://127.0.0.1:${PORT}`;
    const parsed = URL.parse(url);
    if (!parsed?.protocol.startsWith('http')) throw new InputError(`"${url}" is not an http(s) URL.`);
    this.url = parsed.href.replace(/\/$/, '');
    // The token on this disk belongs to an instance on this machine, and goes to no other.
    const isLocal = isLoopback(parsed.hostname);
    this.token =
      env.SHADOWRIGHT_TOKEN?.trim() || (isLocal ? contentOf(join(KEYS_DIR, OWNER_TOKEN)) : undefined);
  }

  fetch(path: string, options: SendOptions = {}): Promise<Response> {
    return send(this.url + path, { token: this.token, ...options }).catch((error) => {
      if (!(error instanceof UnreachableError)) throw new InputError(messageOf(error));
      throw new NoInstanceError(
        `Nothing answers at ${this.url}. Start it with "shadowright up", or give --url.`,
      );
    });
  }

  async call<Answer>(method: string, path: string, json?: unknown): Promise<Answer> {
    return (await this.fetch(path, { method, json })).json() as Promise<Answer>;
  }
}

/** The route of a wallet as a person typed it. The instance resolves names. */
export function walletPath(wallet: string): string {
  return `/v1/wallets/${encodeURIComponent(parseWallet(wallet))}`;
}

function contentOf(path: string): string | undefined {
  return existsSync(path) ? readTextFile(path).trim() : undefined;
}
