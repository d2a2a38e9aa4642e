/** Shadowright refused the request itself, as with a wrong token or a wallet that it does not watch. */
export class RequestError extends Error {
  override name = 'RequestError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Nothing answered at the instance's address. */
export class UnreachableError extends Error {
  override name = 'UnreachableError';
}

/** Whether trying again cannot mend it. */
export function isFinal(error: unknown): boolean {
  return error instanceof RequestError && error.status < 500 && error.status !== 429;
}

export interface SendOptions {
  method?: string | undefined;
  token?: string | null | undefined;
  /** Sent as JSON. */
  json?: unknown;
  /** Sent as it is, in place of `json`. */
  body?: RequestInit['body'];
  headers?: Record<string, string> | undefined;
  signal?: AbortSignal | undefined;
}

/** Calls the API. Throws `RequestError` with the instance's own message unless the call succeeds. */
export async function send(url: string, options: SendOptions = {}): Promise<Response> {
  const { method, token, json, body = JSON.stringify(json), signal } = options;
  const headers = {
    // Encoded, so that a mistyped token is refused by the API, and not quoted in an error about headers.
    ...(token && { authorization: `Bearer ${encodeURI(token.toWellFormed())}` }),
    ...(json !== undefined && { 'content-type': 'application/json' }),
    ...options.headers,
  };
  // In case of a redirect, fetch would keep a copy of all that it has sent of a streamed body.
  const streaming = options.body && ({ duplex: 'half', redirect: 'error', window: null } as const);
  const init = { method, headers, body, signal, ...streaming };
  const response = await fetch(url, init).catch((cause) => {
    signal?.throwIfAborted();
    throw new UnreachableError('Shadowright does not answer. Check that it is still running.', { cause });
  });
  if (response.ok) return response;
  const problem = (await response.json().catch(() => null)) as { message?: string } | null;
  const message = problem?.message ?? `Shadowright answered with status ${response.status}.`;
  throw new RequestError(response.status, message);
}

export async function sendForJson<Answer>(url: string, options?: SendOptions): Promise<Answer> {
  return (await send(url, options)).json() as Promise<Answer>;
}
