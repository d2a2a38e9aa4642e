import { UnavailableError } from '@shadowright/bus';
import { plainText } from '@shadowright/core';

/** A call to the relayer failed. `status` is 0 if no usable answer came. */
export class RelayerError extends UnavailableError {
  override name = 'RelayerError';
  readonly status: number;
  readonly retryAfterMs: number;

  constructor(message: string, status = 0, retryAfterMs = 0) {
    super(message);
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }

  /** A bare 401 is among these, because the relayer also gives it while its own cache is down. */
  get mayPass(): boolean {
    return [0, 401, 429].includes(this.status) || this.status >= 500;
  }
}

export function isClockRefusal({ headers }: Response): boolean {
  return headers.get('x-auth-error') === 'ERR_TIMESTAMP_OUT_OF_BOUNDS';
}

export function refusalOf(response: Response, body: string): RelayerError {
  const { status, headers } = response;
  const waitSeconds = Number(headers.get('retry-after')) || (status === 429 ? 60 : 0);
  return new RelayerError(`Walrus Memory ${explain(response, body)}`, status, waitSeconds * 1000);
}

function explain(response: Response, body: string): string {
  if (isClockRefusal(response))
    return "refused a call because this machine's clock is more than 5 minutes off.";
  if (response.status === 401) {
    return 'refused the credentials. Check that MEMWAL_PRIVATE_KEY is a delegate key of MEMWAL_ACCOUNT_ID, and that the account is of this network and not of a retired package.';
  }
  if (response.status === 402) return "refused a write because the account's storage quota is used up.";
  if (response.status === 429) return 'refused a call because the rate limit is used up.';
  return `answered with status ${response.status}: ${plainText(body.slice(0, 200))}`;
}
