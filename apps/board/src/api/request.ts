import { RequestError, type SendOptions, send as sendTo } from '@shadowright/client/http';
import { nextSignIn, token, tokenRefused } from './token.ts';

export class NoAnswerError extends Error {
  override message = 'Shadowright does not answer.';
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof RequestError && statuses.includes(error.status);
}

/**
 * Calls a route under `/v1`, by default with the token that the page is signed in with. An order that meets the end of
 * that sign-in waits for the next one.
 */
export async function send(path: string, options: SendOptions = {}): Promise<Response> {
  const used = token.get();
  try {
    return await sendTo(`v1${path}`, { token: used, ...options });
  } catch (error) {
    // A proxy says 502 or 504 on behalf of a Shadowright that is gone.
    if (!(error instanceof RequestError) || hasStatus(error, 502, 504)) throw new NoAnswerError();
    if (error.status !== 401 || 'token' in options) throw error;
    if (used && used === token.get()) {
      token.set(null);
      tokenRefused.set(true);
    }
    if (options.method && (await nextSignIn())) return send(path, options);
    throw error;
  }
}

export async function request<Answer>(path: string, options?: SendOptions): Promise<Answer> {
  return (await send(path, options)).json();
}
