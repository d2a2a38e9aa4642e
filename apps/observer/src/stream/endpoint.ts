import { LONGEST_MONTH_DAYS, limitOf } from '../credits/shares.ts';
import { type Endpoint, mayHoldKey } from '../gateway/endpoint.ts';
import type { Settings } from '../settings.ts';

const MINUTES_A_MONTH = LONGEST_MONTH_DAYS * 24 * 60;
/** A stream may take this much of the share for watching. The rest is for the reads that it leads to. */
const AFFORDABLE_PART = 0.5;

export interface StreamEndpoint {
  /** With its port. */
  host: string;
  isSecure: boolean;
  key: string | undefined;
  creditsPerMinute: number;
}

/**
 * Where to listen for checkpoints, or a sentence that says why nowhere. By default it is Sui's public node, which
 * costs no credits. Tatum publishes no price for a stream, so the key goes along only once the operator has named one.
 */
export function chooseStream(gateway: Endpoint, settings: Settings): StreamEndpoint | string {
  const { SUI_GRPC_URL: given, TATUM_STREAM_CREDITS_PER_MINUTE: price } = settings;
  if (given === 'off') return 'SUI_GRPC_URL is off.';
  // Whoever runs against a node of their own may not want a public one called.
  const isPublic = gateway.network !== 'sandbox' && /\.(tatum|sui)\.io$/.test(gateway.host);
  if (!given && !isPublic) return 'SUI_GRPC_URL names no stream for this gateway.';

  const url = new URL(given ?? `https://fullnode.${gateway.network}.sui.io`);
  if (url.hostname.endsWith('.tatum.io') && price === undefined)
    return 'Tatum publishes no price for its stream, so it is used only once TATUM_STREAM_CREDITS_PER_MINUTE names one.';
  const key = price !== undefined && mayHoldKey(url) ? gateway.key : undefined;
  const creditsPerMinute = key ? (price ?? 0) : 0;
  if (
    creditsPerMinute * MINUTES_A_MONTH >
    AFFORDABLE_PART * limitOf('watching', settings.TATUM_MONTHLY_CREDITS)
  )
    return `At ${creditsPerMinute} credits a minute, the stream costs more than TATUM_MONTHLY_CREDITS affords.`;
  const isSecure = url.protocol === 'https:';
  return { host: `${url.hostname}:${url.port || (isSecure ? 443 : 80)}`, isSecure, key, creditsPerMinute };
}
