import { token, tokenRefused } from './token.ts';

export class ApiError extends Error {
  /** The HTTP status, or 0 if nothing answered. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

interface Call {
  method?: 'GET' | 'POST' | 'DELETE';
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** By default the token that the page is signed in with. */
  bearer?: string | null;
}

/** Calls a route under `/v1`, and throws `ApiError` unless it succeeds. */
export async function send(path: string, call: Call = {}): Promise<Response> {
  const { method, body, signal, bearer = token.get() } = call;
  const headers = { ...call.headers };
  // Encoded, so that a mistyped token is refused by the API and not by the browser's header rules.
  if (bearer) headers.authorization = `Bearer ${encodeURIComponent(bearer.toWellFormed())}`;
  if (body) headers['content-type'] = 'application/json';
  const response = await fetch(`v1${path}`, { method, headers, signal, body: JSON.stringify(body) }).catch(
    () => {
      throw new ApiError(0, 'Shadowright does not answer. Check that it is still running.');
    },
  );
  if (response.ok) return response;
  if (response.status === 401 && bearer && bearer === token.get()) {
    token.set(null);
    tokenRefused.set(true);
  }
  const problem: { message?: string } = await response.json().catch(() => ({}));
  throw new ApiError(
    response.status,
    problem.message ?? `Shadowright answered with status ${response.status}.`,
  );
}

export async function request<Answer>(path: string, call?: Call): Promise<Answer> {
  return (await send(path, call)).json();
}
