import type { ClientWithCoreApi } from '@mysten/sui/client';
import type { Signer } from '@mysten/sui/cryptography';
import { toBase64 } from '@mysten/sui/utils';
import { type ChoreOptions, type ChoreReport, doChores } from './do-chores.ts';
import { readEventStream } from './http/event-stream.ts';
import { isFinal, type SendOptions, send, sendForJson } from './http/send.ts';
import { publicNodeOf } from './public-node.ts';
import type {
  Agenda,
  Board,
  Caller,
  CheckAnswer,
  Instance,
  Network,
  OwnerRequest,
  PermitEvent,
} from './types.ts';

const TIMEOUT_MS = 60_000;
const ANSWER_POLL_MS = { first: 100, longest: 2000 };

export interface ShadowrightOptions {
  /** By default, `http://127.0.0.1:8787`. */
  url?: string | undefined;
  /** An agent's token, which the owner makes in the board. */
  token?: string | undefined;
}

export interface AgendaOptions {
  /** Lists this chore only. */
  chore?: string | undefined;
  /** Builds a step whose amount is a range for this amount, in the coin's smallest unit. */
  amount?: bigint | undefined;
}

export interface SubscribeOptions {
  /** Required with an agent's token. */
  wallet?: string | undefined;
  /** The `cursor` of the last event handled; 0 is the beginning. By default, start now. */
  after?: number | undefined;
  /** With false, end after the events so far. */
  follow?: boolean | undefined;
  /** Hears each time that the stream opens or breaks. */
  onConnection?(state: 'live' | 'lost'): void;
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
    return this.#json(`${pathOf(wallet)}/check`, { method: 'POST', json });
  }

  board(wallet: string): Promise<Board> {
    return this.#json(`${pathOf(wallet)}/board`);
  }

  /** What to do and when, for the chores that are handed over. By default, those of the token's wallet. */
  async agenda(wallet?: string, { chore, amount }: AgendaOptions = {}): Promise<Agenda> {
    const address = wallet ?? (await this.me()).address;
    if (!address) throw new TypeError("The operator's token opens every wallet, so name one.");
    const query = new URLSearchParams({
      ...(chore && { chore }),
      ...(amount !== undefined && { amount: `${amount}` }),
    });
    return this.#json(`${pathOf(address)}/agenda?${query}`);
  }

  /**
   * Does every step that is due: it signs what is granted, submits it, and goes on to the next. Call it as often as
   * you like, after a crash, or from two processes: each step lands once.
   *
   * @param signer The spender of the chores' allowances, or the wallet itself. It needs no `guard`.
   * @example const { done, left } = await shadowright.doChores(keypair);
   */
  doChores(signer: Signer, options: ChoreOptions = {}): Promise<ChoreReport> {
    return doChores(this, signer, options);
  }

  /** Tells the owner that this agent has a key of its own, so that they can choose it as a spender. */
  async announceSpender(wallet: string, address: string): Promise<void> {
    await this.#json(`${pathOf(wallet)}/spender`, { method: 'PUT', json: { address } });
  }

  /** Newest first. */
  requests(wallet: string): Promise<{ requests: OwnerRequest[] }> {
    return this.#json(`${pathOf(wallet)}/requests`);
  }

  /**
   * Waits until the owner has settled a request, or it has expired. It outlasts a restart of the instance.
   *
   * @example if ((await shadowright.waitForAnswer(wallet, error.request)) === 'approved') await signer.signTransaction(error.transaction);
   */
  async waitForAnswer(
    wallet: string,
    request: string,
    { signal }: { signal?: AbortSignal | undefined } = {},
  ): Promise<Exclude<OwnerRequest['state'], 'pending'>> {
    for (let waitMs = ANSWER_POLL_MS.first; ; waitMs = Math.min(2 * waitMs, ANSWER_POLL_MS.longest)) {
      signal?.throwIfAborted();
      try {
        // Only settled requests drop off the list, and one that is gone allows nothing.
        const { state = 'expired' } =
          (await this.requests(wallet)).requests.find(({ id }) => id === request) ?? {};
        if (state !== 'pending') return state;
      } catch (error) {
        if (isFinal(error)) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }

  me(): Promise<Caller> {
    return this.#json('/v1/me');
  }

  instance(): Promise<Instance> {
    return this.#json('/instance.json');
  }

  /** A Sui client that needs no key, on the instance's network. */
  async publicNode(): Promise<ClientWithCoreApi> {
    return publicNodeOf(await this.instance(), this.#url);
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
    const { wallet, follow = true, signal } = options;
    const open = (cursor: number | undefined): Promise<Response> => {
      const query = new URLSearchParams({ follow: `${follow}`, ...(wallet && { wallet }) });
      if (cursor !== undefined) query.set('after', `${cursor}`);
      return send(`${this.#url}/v1/events?${query}`, { token: this.#token, signal });
    };
    return readEventStream({ ...options, open });
  }

  #json<Answer>(path: string, options: SendOptions = {}): Promise<Answer> {
    return sendForJson(this.#url + path, {
      ...options,
      token: this.#token,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  }
}

function pathOf(wallet: string): string {
  return `/v1/wallets/${encodeURIComponent(wallet)}`;
}
