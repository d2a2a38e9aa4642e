import { messageOf, plainText } from '@shadowright/core';
import type { z } from 'zod';
import {
  type GatewayError,
  OutageError,
  QueryError,
  RefusedError,
  TimeoutError,
  TooLargeError,
} from '../source/errors.ts';
import type { Endpoint } from './endpoint.ts';
import { type Reply, readReply } from './reply.ts';

/** A little over the server's own limit of 40 seconds, so that its answer wins. */
const TIMEOUT_MS = 45_000;
const FIREWALL_PAUSE_MS = 1000;
const LONGEST_RETRY_AFTER_S = 60;

/** One GraphQL request. */
export async function post(endpoint: Endpoint, body: string, signal: AbortSignal): Promise<Reply> {
  const { response, text } = await send(endpoint, endpoint.url, body, signal);
  const reply =
    response.ok || response.status === 400 ? readReply(text, (words) => quote(endpoint, words)) : undefined;
  if (reply) return reply;
  throw failureOf(endpoint, response, text);
}

/** Tatum keeps accounts on its API's host. Any other endpoint is asked itself, so that its key goes nowhere else. */
export async function get<T>(
  endpoint: Endpoint,
  path: string,
  schema: z.ZodType<T>,
  signal: AbortSignal,
): Promise<T> {
  const url = new URL(
    path,
    endpoint.host.endsWith('.gateway.tatum.io') ? 'https://api.tatum.io' : endpoint.url,
  );
  const { response, text } = await send(endpoint, url, undefined, signal);
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new QueryError(`${url.host} does not answer ${path} as Tatum does (HTTP ${response.status}).`);
  }
}

async function send(
  endpoint: Endpoint,
  url: string | URL,
  body: string | undefined,
  signal: AbortSignal,
): Promise<{ response: Response; text: string }> {
  const { key } = endpoint;
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', ...(key && { 'x-api-key': key }) },
      body,
      // A redirect would carry the key to another host.
      redirect: 'manual',
      signal: AbortSignal.any([signal, timeout]),
    });
    return { response, text: await response.text() };
  } catch (error) {
    signal.throwIfAborted();
    if (timeout.aborted) throw new TimeoutError(`${new URL(url).host} did not answer in time.`);
    throw new OutageError(
      `Cannot reach ${new URL(url).host}: ${quote(endpoint, messageOf((error as Error).cause ?? error))}.`,
    );
  }
}

/** Makes a server's words safe to show. The key is struck from them, since Tatum's errors quote it. */
export function quote({ key }: Pick<Endpoint, 'key'>, text: string): string {
  return plainText((key ? text.replaceAll(key, '[key]') : text).slice(0, 500));
}

function failureOf(
  { host, key, network }: Endpoint,
  { status, headers }: Response,
  text: string,
): GatewayError {
  // Tatum refuses a key, in JSON or for its credits. A firewall's refusal may be over in a moment.
  if (status === 403 && !(key && /^\s*\{|credit limit|credits/i.test(text))) {
    return new OutageError(
      `${host} turned the request away (HTTP 403), as a firewall does.`,
      FIREWALL_PAUSE_MS,
    );
  }
  if (status === 402 || (status === 403 && /credit/i.test(text))) {
    return new RefusedError(
      'credits',
      `${host} says that the plan's credits are spent (HTTP ${status}). Add credits and restart, or wait for them to renew.`,
    );
  }
  if (status === 401 || status === 403) {
    return new RefusedError(
      'key',
      key
        ? `${host} refused the key (HTTP ${status}). Set TATUM_API_KEY to a valid ${network} key and restart.`
        : `${host} wants a key (HTTP ${status}). Set TATUM_API_KEY if this is Tatum, or else another SUI_GRAPHQL_URL, and restart.`,
    );
  }
  if (status === 413) return new TooLargeError(`${host} refused the request as too large.`);
  if (status === 429) {
    const seconds = Math.min(Number(headers.get('retry-after')) || 1, LONGEST_RETRY_AFTER_S);
    return new OutageError(
      `${host} says that requests come too fast. Lower TATUM_REQUESTS_PER_SECOND, or give this installation its own key.`,
      seconds * 1000,
    );
  }
  if (status === 504) return new TimeoutError(`${host} is failing (HTTP 504).`);
  if (status >= 500) return new OutageError(`${host} is failing (HTTP ${status}).`);
  return new OutageError(`${host} did not answer in GraphQL (HTTP ${status}). Check SUI_GRAPHQL_URL.`);
}
