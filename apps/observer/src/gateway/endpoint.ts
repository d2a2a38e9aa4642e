import { InputError, type Network } from '@shadowright/core';
import { isLoopback } from '@shadowright/shared';
import type { Settings } from '../settings.ts';

const TATUM_MAINNET_FLOOR = 237_661_232;

export interface Endpoint {
  network: Network;
  url: string;
  /** For messages. The rest of a URL may hold a secret. */
  host: string;
  key: string | undefined;
  /** Zero without a key, since then nothing is charged. */
  creditsPerRequest: number;
  /** Where this endpoint's history is known to start. */
  floor: number | null;
}

export function chooseEndpoint(network: Network, settings: Settings): Endpoint {
  const { TATUM_API_KEY, SUI_GRAPHQL_URL: given } = settings;
  const key = !given || mayHoldKey(new URL(given)) ? TATUM_API_KEY : undefined;
  if (!given && network === 'sandbox') {
    throw new InputError(
      'SUI_NETWORK is sandbox, which has no public endpoint. Set SUI_GRAPHQL_URL to the one that `shadowright sandbox` prints.',
    );
  }
  const url =
    given ??
    (key ? `https://sui-${network}.gateway.tatum.io/graphql` : `https://graphql.${network}.sui.io/graphql`);
  const { host } = new URL(url);
  const floor = host === 'sui-mainnet.gateway.tatum.io' ? TATUM_MAINNET_FLOOR : null;
  return { network, url, host, key, floor, creditsPerRequest: key ? settings.TATUM_CREDITS_PER_REQUEST : 0 };
}

/** Tatum, or a stand-in on the operator's own network: loopback, or a bare name such as a compose service's. */
export function mayHoldKey({ protocol, hostname }: URL): boolean {
  const isTatum = protocol === 'https:' && hostname.endsWith('.tatum.io');
  return isTatum || isLoopback(hostname) || /^[\w-]+$/.test(hostname);
}
