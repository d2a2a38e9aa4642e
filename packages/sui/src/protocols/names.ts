import { knownCoin } from './coins.ts';
import { protocolName } from './table.ts';

/** What people call a known protocol or coin, by its original package id or full type. */
export function knownName(id: string): string | undefined {
  return protocolName(id) ?? knownCoin(id)?.symbol;
}
