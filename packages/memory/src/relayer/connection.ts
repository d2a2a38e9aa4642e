import { randomUUID } from 'node:crypto';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { describeIssues, messageOf } from '@shadowright/core';
import type { Clock } from '@shadowright/shared';
import { z } from 'zod';
import type { WalrusSettings } from '../settings.ts';
import { isClockRefusal, RelayerError, refusalOf } from './relayer-error.ts';
import { SESSION_USE_MS, sessionHeader, signedHeaders } from './signing.ts';

const CALL_LIMIT_MS = 60_000;
const configSchema = z.object({ packageId: z.string() });

export interface RelayerRequest<Answer> {
  path: string;
  /** With one it is a POST. */
  body?: object;
  /** Whether to send a Seal session. */
  withSession?: boolean;
  answer: z.ZodType<Answer>;
}

/** Signed calls to the relayer, one attempt each. */
export class Connection {
  /** The address that owns the account, once the relayer has said. */
  owner: string | undefined;
  /** How far the relayer's clock is ahead of ours, once it has refused a call for that. */
  skewMs = 0;
  readonly #settings: WalrusSettings;
  readonly #clock: Clock;
  #session: { header: string; madeAt: number } | undefined;

  constructor(settings: WalrusSettings, clock: Clock) {
    this.#settings = settings;
    this.#clock = clock;
  }

  async send<Answer>(request: RelayerRequest<Answer>, signal: AbortSignal): Promise<Answer> {
    const { path, withSession, answer } = request;
    const { signingKey, accountId } = this.#settings;
    const session = withSession ? { 'x-seal-session': await this.#currentSession(signal) } : {};
    const method = request.body ? 'POST' : 'GET';
    const body = request.body ? JSON.stringify(request.body) : '';
    const unsigned = { method, path, body, nonce: randomUUID(), now: this.#now() };
    const headers = {
      ...signedHeaders(signingKey, accountId, unsigned),
      ...session,
      'content-type': 'application/json',
    };
    return this.#exchange(path, { method, headers, body: body || undefined }, answer, signal);
  }

  /** For the routes that need no signature. */
  get<Answer>(path: string, answer: z.ZodType<Answer>, signal: AbortSignal): Promise<Answer> {
    return this.#exchange(path, {}, answer, signal);
  }

  /** An expired session can show as a 401, a 500 or missing hits. */
  forgetSession(): void {
    this.#session = undefined;
  }

  async #exchange<Answer>(
    path: string,
    init: RequestInit,
    answer: z.ZodType<Answer>,
    until: AbortSignal,
  ): Promise<Answer> {
    const { serverUrl } = this.#settings;
    const signal = AbortSignal.any([until, AbortSignal.timeout(CALL_LIMIT_MS)]);
    try {
      // A redirect would carry the session, which can decrypt, to another host.
      const response = await fetch(serverUrl + path, { ...init, signal, redirect: 'error' });
      if (response.ok) return answer.parse(await response.json());
      if (response.status === 401 || response.status === 500) this.forgetSession();
      if (isClockRefusal(response)) {
        this.skewMs = Date.parse(response.headers.get('date') ?? '') - this.#clock.now() || 0;
      }
      throw refusalOf(response, await response.text());
    } catch (error) {
      if (error instanceof RelayerError) throw error;
      const cause =
        error instanceof z.ZodError ? describeIssues(error) : messageOf((error as Error).cause ?? error);
      throw new RelayerError(`Walrus Memory at ${new URL(serverUrl).origin} gave no usable answer: ${cause}`);
    }
  }

  async #currentSession(signal: AbortSignal): Promise<string> {
    if (this.#session && this.#now() - this.#session.madeAt < SESSION_USE_MS) return this.#session.header;
    const { packageId } = await this.get('/config', configSchema, signal);
    const madeAt = this.#now();
    const header = await sessionHeader(this.#settings.delegate, new Ed25519Keypair(), packageId, madeAt);
    this.#session = { header, madeAt };
    return header;
  }

  #now(): number {
    return this.#clock.now() + this.skewMs;
  }
}
