import { toBase64 } from '@mysten/sui/utils';
import { readEventStream } from './http/event-stream.ts';
import { type SendOptions, send, sendForJson } from './http/send.ts';
import type { Board, CheckAnswer, Network, PermitEvent } from './types.ts';

const TIMEOUT_MS = 60_000;

export interface ShadowrightOptions {
  /** By default, `http://127.0.0.1:8787`. */
  url?: string | undefined;
  /** From `shadowright token WALLET`. None is needed on loopback. */
  token?: string | undefined;
}

export interface SubscribeOptions {
  /** Required with an agent's token. */
  wallet?: string | undefined;
  /** The `cursor` of the last event handled; 0 is the beginning. By default, start now. */
  after?: number | undefined;
  /** With false, end after the events so far. */
  follow?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/** A running Shadowright, as an agent sees it. */
export class Shadowright {
  readonly #url: string;
  readonly #token: string | undefined;

  constructor({ url = 'http://127.0.0.1:8787', token }: ShadowrightOptions = {}) {
    this.#url = url.replace(/\/$/, '');
    this.#token = token;
  }

  /** May the wallet's agent sign these unsigned bytes (or their Base64)? */
  check(wallet: string, transaction: Uint8Array | string, network?: Network): Promise<CheckAnswer> {
    const json = {
      transaction: typeof transaction === 'string' ? transaction : toBase64(transaction),
      network,
    };
    return this.#json(`/v1/wallets/${encodeURIComponent(wallet)}/check`, { method: 'POST', json });
  }

  board(wallet: string): Promise<Board> {
    return this.#json(`/v1/wallets/${encodeURIComponent(wallet)}/board`);
  }

  /** The public keys that sign grants. */
  keys(): Promise<{ keys: object[] }> {
    return this.#json('/.well-known/jwks.json');
  }

  /**
   * Permit events in order. It reconnects by itself and misses none; store `cursor` to go on after a restart.
   *
   * @example for await (const { event } of shadowright.subscribe({ wallet })) console.log(event.type);
   */
  subscribe(options: SubscribeOptions = {}): AsyncGenerator<{ event: PermitEvent; cursor: number }> {
    const { wallet, after, follow = true, signal } = options;
    const open = (cursor: number | undefined): Promise<Response> => {
      const query = new URLSearchParams({ follow: `${follow}`, ...(wallet && { wallet }) });
      if (cursor !== undefined) query.set('after', `${cursor}`);
      return send(`${this.#url}/v1/events?${query}`, { token: this.#token, signal });
    };
    return readEventStream({ open, after, follow, signal });
  }

  #json<Answer>(path: string, options: SendOptions = {}): Promise<Answer> {
    return sendForJson(this.#url + path, {
      ...options,
      token: this.#token,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  }
}
