import type { Network } from './primitives.ts';

/** Each genesis checkpoint's digest, and its first four bytes, which older servers give instead. */
const CHAIN_IDENTIFIERS = new Map<string, Network>([
  ['4btiuiMPvEENsttpZC7CZ53DruC3MAgfznDbASZ7DR6S', 'mainnet'],
  ['35834a8a', 'mainnet'],
  ['69WiPg3DAQiwdxfncX6wYQ2siKwAe6L9BZthQea3JNMD', 'testnet'],
  ['4c78adac', 'testnet'],
]);

/** Any chain but the two public ones counts as a sandbox. */
export function networkOf(chainIdentifier: string): Network {
  return CHAIN_IDENTIFIERS.get(chainIdentifier) ?? 'sandbox';
}
