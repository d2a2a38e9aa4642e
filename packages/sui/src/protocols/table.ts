import { BRIDGES } from './bridges.ts';
import { EXCHANGES } from './exchanges.ts';
import { LENDERS } from './lenders.ts';
import { MARKETS } from './markets.ts';
import type { Protocol } from './protocol.ts';
import { STAKING } from './staking.ts';

export const PROTOCOLS: Protocol[] = [...EXCHANGES, ...LENDERS, ...STAKING, ...MARKETS, ...BRIDGES];

const byPackage = new Map(
  PROTOCOLS.flatMap((protocol) =>
    [protocol.id, ...(protocol.also ?? [])].map((id) => [id, protocol] as const),
  ),
);

export function protocolOf(packageId: string): Protocol | undefined {
  return byPackage.get(packageId);
}

/** @example protocolName(action.target) // 'Cetus' */
export function protocolName(target: string): string | undefined {
  return protocolOf(target)?.name;
}
