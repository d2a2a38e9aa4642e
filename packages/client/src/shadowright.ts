import { toBase64 } from '@mysten/sui/utils';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { RequestError } from './errors.ts';
import type { Board, CheckAnswer, Network, PermitEvent } from './types.ts';

const TIMEOUT_MS = 60_000;
const RECONNECT_MS = 1000;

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
  readonly #headers: Record<string, string>;

  constructor({ url = 'http://127.0.0.1:8787', token }: ShadowrightOptions = {}) {
    this.#url = url.replace(/\/$/, '');
    this.#headers = token ? { authorization: `Bearer ${token}` } : {};
  }

  /** May the wallet's agent sign these unsigned bytes (or their Base64)? */
  check(wallet: string, transaction: Uint8Array | string, network?: Network): Promise<CheckAnswer> {
    const body = {
      transaction: typeof transaction === 'string' ? transaction : toBase64(transaction),
      network,
    };
    return this.#json(`/v1/wallets/${encodeURIComponent(wallet)}/check`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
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
  async *subscribe(options: SubscribeOptions = {}): AsyncGenerator<{ event: PermitEvent; cursor: number }> {
    const { wallet, follow = true, signal } = options;
    let cursor = options.after;
    while (!signal?.aborted) {
      const query = new URLSearchParams({ follow: `${follow}`, ...(wallet && { wallet }) });
      if (cursor !== undefined) query.set('after', `${cursor}`);
      try {
        const { body, headers } = await this.#fetch(`/v1/events?${query}`, { signal: signal ?? null });
        cursor = Number(headers.get('shadowright-cursor'));
        const messages = body
          ?.pipeThrough(new TextDecoderStream())
          .pipeThrough(new EventSourceParserStream());
        for await (const { id, data } of messages ?? []) {
          cursor = Number(id);
          yield { event: JSON.parse(data), cursor };
        }
        if (!follow) return;
      } catch (error) {
        const isFinal = error instanceof RequestError && error.status < 500 && error.status !== 429;
        if (signal?.aborted) return;
        if (isFinal || !follow) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    }
  }

  async #json<Answer>(path: string, init: Init = {}): Promise<Answer> {
    const response = await this.#fetch(path, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    return response.json() as Promise<Answer>;
  }

  async #fetch(path: string, init: Init): Promise<Response> {
    const response = await fetch(this.#url + path, {
      ...init,
      headers: { ...this.#headers, ...init.headers },
    });
    if (response.ok) return response;
    const problem = (await response.json().catch(() => ({}))) as { message?: string };
    throw new RequestError(
      response.status,
      problem.message ?? `Shadowright answered with status ${response.status}.`,
    );
  }
}

type Init = Omit<RequestInit, 'headers'> & { headers?: Record<string, string> };
