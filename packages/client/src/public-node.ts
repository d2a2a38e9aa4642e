import { SuiGraphQLClient } from '@mysten/sui/graphql';
import type { Instance } from './types.ts';

/** A client for the keyless endpoint of the instance's network: Sui's own, or the sandbox's. */
export function publicNodeOf({ network, demo }: Instance, instanceUrl: string): SuiGraphQLClient {
  if (network !== 'sandbox')
    return new SuiGraphQLClient({ network, url: `https://graphql.${network}.sui.io/graphql` });
  if (!demo) throw new Error('This sandbox has no public endpoint. Give a Sui client of your own.');
  return new SuiGraphQLClient({ network, url: new URL(demo.gatewayUrl, `${instanceUrl}/`).href });
}
